package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.source.SpillFolder;

/** What the copiers of one connection share. */
record CopyContext(
        SelectPool pool,
        SelectPace pace,
        ReadableTables readable,
        SnapshotDefinitions definitions,
        CopyEvents events,
        SpillFolder spillFolder,
        boolean mayLock) {}
