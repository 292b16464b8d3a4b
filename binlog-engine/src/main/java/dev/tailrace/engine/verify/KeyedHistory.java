package dev.tailrace.engine.verify;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row with a key. The mirror was read at some position from its checkpoint on, and the binlog shows every state that the
 * row has had since. So the mirror is right if it has one of those states, and proved wrong if it has none. A partial row
 * image shows only part of a state, which can rule that state out but not confirm it.
 */
final class KeyedHistory implements RowHistory {
    private final TableComparison table;
    private @Nullable Sighting held;
    private int heldTwice;
    private int copiedTwice;

    /** The latest sighting in the source. Without any, the source has had no such row. */
    private @Nullable Sighting state;

    /** The slots in which the mirror's row differs from the state that it is most like. */
    private List<Integer> nearest = List.of();

    private boolean matches;
    private boolean mayMatch;

    KeyedHistory(TableComparison table) {
        this.table = table;
    }

    @Override
    public void add(Sighting sighting) {
        if (sighting.kind() == Sighting.Kind.HELD) {
            heldTwice += held == null ? 0 : 1;
            held = sighting;
            return;
        }
        if (state != null) {
            // A mirror that had passed the copy's end cannot have a state from before it.
            if (!(sighting.isEarly() && table.isReadAfterCopy())) {
                weigh();
            }
            if (sighting.kind() == Sighting.Kind.PATCHED && state.kind() != Sighting.Kind.GONE) {
                sighting.fillFrom(state);
            } else if (sighting.kind() == Sighting.Kind.COPIED && state.kind() == Sighting.Kind.COPIED) {
                copiedTwice += state.hasValuesOf(sighting) ? 0 : 1;
            }
        }
        state = sighting;
    }

    private @Nullable Sighting row() {
        return state == null || state.kind() == Sighting.Kind.GONE ? null : state;
    }

    private void weigh() {
        Sighting row = row();
        if (held == null || row == null) {
            matches |= held == null ? row == null || table.needsNoRow(row) : table.mayStandForNone(held);
        } else if (held.hasValuesOf(row)) {
            matches = true;
        } else {
            weighValues(held, row);
        }
    }

    private void weighValues(Sighting mirror, Sighting source) {
        List<Integer> differing = new ArrayList<>();
        boolean whole = true;
        for (int slot = 0; slot < source.slots(); slot++) {
            if (mirror.contradicts(source, slot)) {
                differing.add(slot);
            }
            whole &= source.knows(slot) || !mirror.knows(slot);
        }
        matches |= whole && differing.isEmpty();
        mayMatch |= differing.stream().allMatch(table::mayHaveCascadedInto);
        if (!differing.isEmpty() && (nearest.isEmpty() || differing.size() < nearest.size())) {
            nearest = differing;
        }
    }

    @Override
    public void judge(Sighting key) {
        weigh();
        Sighting row = row();
        if (heldTwice > 0 && table.isReadExhaustively()) {
            table.found(key, Difference.Kind.EXTRA, heldTwice, List.of(), null);
        } else if (copiedTwice > 0 && !table.hasCascades()) {
            table.found(key, Difference.Kind.MISSING, copiedTwice, List.of(), null);
        } else if (matches) {
            return;
        } else if (held == null) {
            table.found(
                    key, Difference.Kind.MISSING, 1, List.of(), table.isReadExhaustively() ? null : Doubt.MOVING_ROWS);
        } else if (row == null) {
            table.found(key, Difference.Kind.EXTRA, 1, List.of(), mayMatch ? Doubt.PARTIAL_IMAGES : null);
        } else {
            table.found(key, Difference.Kind.DIFFERENT, 1, nearest, mayMatch ? Doubt.PARTIAL_IMAGES : null);
        }
    }
}
