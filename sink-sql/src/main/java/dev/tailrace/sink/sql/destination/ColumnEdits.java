package dev.tailrace.sink.sql.destination;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a table's columns that happen at once, so two may swap their names.
 *
 * @param changed those that get another name or type, or that leave the key
 */
public record ColumnEdits(List<Field> dropped, List<Change> changed, List<Addition> added) {
    public record Change(Field from, Field to) {
        public boolean renames() {
            return !from.name().equals(to.name());
        }

        public boolean retypes() {
            return !from.type().equals(to.type());
        }
    }

    /** @param fill the literal that existing rows get; null for NULL */
    public record Addition(Field field, @Nullable String fill) {}

    public boolean isEmpty() {
        return dropped.isEmpty() && changed.isEmpty() && added.isEmpty();
    }
}
