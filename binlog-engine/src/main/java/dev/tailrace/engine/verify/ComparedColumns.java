package dev.tailrace.engine.verify;

import dev.tailrace.domain.sink.MirrorShape;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a {@link Sighting}. Where the mirror has no key, the whole row stands for one. */
record ComparedColumns(Table table, MirrorShape shape) {
    boolean isKeyless() {
        return shape.key().isEmpty();
    }

    List<Column> key() {
        return isKeyless() ? shape.values() : shape.key();
    }

    /** The values that a cascade can change, by slot. Null if one may change the key, or that is not known. */
    @Nullable
    BitSet slotsOfCascades() {
        TableDetails details = table.details();
        List<ForeignKey> keys = details.foreignKeys();
        if (keys == null || isKeyless()) {
            return null;
        }
        Set<Column> changeable = new HashSet<>();
        for (ForeignKey foreign : keys) {
            if (foreign.onUpdate() == ForeignKey.Action.CASCADE
                    || foreign.onUpdate() == ForeignKey.Action.SET_NULL
                    || foreign.onDelete() == ForeignKey.Action.SET_NULL) {
                foreign.columns().forEach(name -> table.column(name).ifPresent(changeable::add));
            }
        }
        for (Column column : table.columns()) {
            ColumnDetails.ValueSource source = details.column(column.name()).source();
            if (source.isGenerated() || source == ColumnDetails.ValueSource.UNKNOWN) {
                changeable.add(column);
            }
        }
        BitSet slots = new BitSet();
        for (int slot = 0; slot < values().size(); slot++) {
            slots.set(slot, changeable.contains(values().get(slot)));
        }
        return Collections.disjoint(changeable, key()) ? slots : null;
    }

    List<Column> values() {
        return isKeyless() ? List.of() : shape.values();
    }
}
