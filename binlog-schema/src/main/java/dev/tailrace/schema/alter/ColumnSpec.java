package dev.tailrace.schema.alter;

import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.definition.Labels;
import dev.tailrace.schema.definition.TextTypes;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Session;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as a statement spells it.
 *
 * @param type with an empty charset if it inherits the table's
 * @param characters the length given to a TEXT or BLOB, or 0
 * @param keys those declared with the column
 * @param after the column that it follows, empty if it comes first, or null if the statement does not say
 * @param collation the one that it names, {@link #BINARY_COLLATION}, or null
 */
public record ColumnSpec(
        String name,
        DataType type,
        long characters,
        boolean nullable,
        Role role,
        List<Key> keys,
        @Nullable String after,
        DefaultSpec value,
        @Nullable String collation,
        Session session) {
    /** Stands for the attribute BINARY, which chooses the binary collation of the column's character set. */
    public static final String BINARY_COLLATION = "bin";

    List<String> spellings() {
        List<String> spellings = new ArrayList<>(type.labels());
        spellings.add(name);
        if (after != null) {
            spellings.add(after);
        }
        return spellings;
    }

    /** Under CONVERT TO, MySQL sizes a TEXT by the column that it replaces, whatever the statement asks for. */
    boolean sizeDependsOnOldColumn() {
        return session.server().has(Trait.CONVERT_SIZES_TEXT_BY_OLD_COLUMN) && TextTypes.isLargeObject(type.name());
    }

    /** @param convertedTo the character set of CONVERT TO, which overrides the column's own, or null */
    ColumnDefinition define(String tableCharset, @Nullable String convertedTo) {
        if (!TextTypes.hasCharset(type.name())) {
            return new ColumnDefinition(name, type, nullable, role);
        }
        String charset = type.charset().isEmpty() ? tableCharset : type.charset();
        if (convertedTo != null && !type.charset().equals(CharacterSets.BINARY)) {
            charset = convertedTo;
        }
        DataType settled = Labels.stored(TextTypes.settle(type, charset, characters), session.repertoire());
        if (session.provenance() == Session.Provenance.REWRITTEN
                && !Labels.masked(settled).isEmpty()) {
            throw new NotUnderstoodException("the server may have logged ? in place of an emoji in a label");
        }
        return new ColumnDefinition(name, settled, nullable, role);
    }

    /** Null if unknown. Which collation a bare character set has depends on settings that are not logged. */
    @Nullable
    String collationIn(String charset, @Nullable String inherited) {
        if (collation != null) {
            return collation.equals(BINARY_COLLATION) ? charset + "_bin" : collation;
        }
        if (type.charset().isEmpty()) {
            return inherited;
        }
        return session.provenance() == Session.Provenance.DESCRIPTION ? CharacterSets.defaultCollation(charset) : null;
    }
}
