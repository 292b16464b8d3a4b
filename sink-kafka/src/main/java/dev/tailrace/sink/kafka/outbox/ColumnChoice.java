package dev.tailrace.sink.kafka.outbox;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The column that gives one part of a record.
 *
 * @param key the setting, under {@code outbox}
 * @param names its name, and then earlier ones, for rows from before a rename
 */
record ColumnChoice(String key, List<String> names) {
    /** Empty if the setting is the empty string, or is missing and has no default. */
    static Optional<ColumnChoice> read(Settings block, String key, String byDefault) {
        List<String> names = block.texts(key).orElse(List.of(byDefault));
        return names.isEmpty() || names.get(0).isEmpty() ? Optional.empty() : Optional.of(new ColumnChoice(key, names));
    }

    static ColumnChoice require(Settings block, String key, String byDefault) {
        return read(block, key, byDefault).orElseThrow(() -> block.invalid(key, "must name a column"));
    }

    Column in(Table table, Predicate<TypeName> suits) {
        Column column = names.stream()
                .flatMap(name -> table.column(name).stream())
                .findFirst()
                .orElseThrow(() -> new TailraceException("The outbox " + table.name() + " has no column " + names.get(0)
                                + ", or a rule drops it. Correct outbox." + key
                                + ". If the column was renamed, list both names there, the new one first.")
                        .summarised("The outbox lacks a column."));
        if (!suits.test(column.type().name())) {
            throw new TailraceException("The column " + column.name() + " of the outbox " + table.name() + " is "
                            + column.type().name() + ", which cannot serve for outbox." + key
                            + ". Name another column.")
                    .summarised("A column of the outbox has the wrong type.");
        }
        return column;
    }
}
