/**
 * Copies the rows that tables already hold, a chunk at a time, and weaves them into the stream. Start at
 * {@link dev.tailrace.source.core.snapshot.SnapshotMerger}.
 */
@NullMarked
package dev.tailrace.source.core.snapshot;

import org.jspecify.annotations.NullMarked;
