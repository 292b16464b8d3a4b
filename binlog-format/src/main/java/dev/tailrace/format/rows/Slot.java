package dev.tailrace.format.rows;

import dev.tailrace.format.value.Storage;
import dev.tailrace.format.value.ValueReader;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import org.jspecify.annotations.Nullable;

/**
 * A column's place in a logged row. The slots of one table are told apart by position alone.
 *
 * @param reader null if sinks do not see the column
 */
record Slot(
        int position,
        String name,
        Storage storage,
        Role role,
        @Nullable ValueReader reader) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Slot slot && position == slot.position;
    }

    @Override
    public int hashCode() {
        return position;
    }
}
