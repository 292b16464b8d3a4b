package dev.tailrace.domain.change;

/**
 * Where a group of snapshot rows stands in its table's copy, for formats that mark rows. A copy may lack a first or a
 * last group: the table may be empty, or changes may have overtaken those rows. Only a {@link SnapshotMarker} always comes.
 *
 * @param endsSnapshot whether it is the last group, and no other table is left to copy
 */
public record CopyPart(boolean first, boolean last, boolean endsSnapshot) {
    /** Also for what is no part of a copy. */
    public static final CopyPart MIDDLE = new CopyPart(false, false, false);
}
