package dev.tailrace.source.core.snapshot;

import java.nio.file.Path;

/** What the copiers of one connection share. */
record CopyContext(
        SelectPool pool,
        SelectPace pace,
        ReadableTables readable,
        SnapshotDefinitions definitions,
        CopyEvents events,
        Path spillFolder,
        boolean mayLock) {}
