package dev.tailrace.schema.alter;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.definition.Labels;
import dev.tailrace.schema.definition.TextTypes;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A column as a statement spells it.
 *
 * @param type with an empty charset if it inherits the table's
 * @param characters the length given to a TEXT or BLOB, or 0
 * @param keys those declared with the column
 * @param after the column that it follows, empty if it comes first, or null if the statement does not say
 * @param repertoire whether a character set can hold a label
 */
public record ColumnSpec(
        String name,
        DataType type,
        long characters,
        boolean nullable,
        Role role,
        List<Key> keys,
        @Nullable String after,
        BiPredicate<String, String> repertoire) {

    /** @param convertedTo the character set of CONVERT TO, which overrides the column's own, or null */
    ColumnDefinition define(String tableCharset, @Nullable String convertedTo) {
        if (!TextTypes.hasCharset(type.name())) {
            return new ColumnDefinition(name, type, nullable, role);
        }
        String charset = type.charset().isEmpty() ? tableCharset : type.charset();
        if (convertedTo != null && !type.charset().equals(CharacterSets.BINARY)) {
            charset = convertedTo;
        }
        DataType settled = Labels.stored(TextTypes.settle(type, charset, characters), repertoire);
        return new ColumnDefinition(name, settled, nullable, role);
    }
}
