package dev.tailrace.engine.verify;

import java.util.List;

/** How many equal rows a table without a key has had since the mirror's checkpoint. The mirror must have one of those counts. */
final class KeylessHistory implements RowHistory {
    private final TableComparison table;
    private long held;
    private long copied;

    // How far the count has moved since the checkpoint: by now, by the copy, at its lowest and at its highest.
    private long moved;
    private long movedByCopy;
    private long lowest;
    private long highest;

    KeylessHistory(TableComparison table) {
        this.table = table;
    }

    @Override
    public void add(Sighting sighting) {
        switch (sighting.kind()) {
            case HELD -> held++;
            case COPIED -> copied++;
            default -> {
                moved += sighting.kind() == Sighting.Kind.GONE ? -1 : 1;
                movedByCopy = sighting.isEarly() ? moved : movedByCopy;
                lowest = Math.min(lowest, moved);
                highest = Math.max(highest, moved);
            }
        }
    }

    @Override
    public void judge(Sighting key) {
        // An inexact copy is of some place among the changes, but no count can have been below zero.
        long atCheckpoint = table.isCopyInexact() ? Math.max(copied - highest, -lowest) : copied - movedByCopy;
        long fewest = atCheckpoint + (table.isMirrorStill() ? 0 : lowest);
        long most = atCheckpoint + (table.isMirrorStill() ? 0 : highest);
        if (held < fewest) {
            table.found(key, Difference.Kind.MISSING, fewest - held, List.of(), null);
        } else if (held > most) {
            table.found(key, Difference.Kind.EXTRA, held - most, List.of(), null);
        }
    }
}
