package dev.tailrace.domain.source;

import java.nio.file.Path;

/**
 * Where a large transaction waits for its commit, and a keyless table for its delivery.
 *
 * @param encrypted whether the files are written under a key that exists only in memory
 */
public record SpillFolder(Path path, boolean encrypted) {}
