package dev.tailrace.schema.alter;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.TextTypes;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an alteration did to a table's columns and to the values in them.
 *
 * @param kept from the new name of each column that was there before to its old name
 */
public record ColumnChanges(Map<String, String> kept, Set<RowEffect> effects) {
    private static final List<TypeName> INTEGERS =
            List.of(TypeName.TINYINT, TypeName.SMALLINT, TypeName.MEDIUMINT, TypeName.INT, TypeName.BIGINT);

    static ColumnChanges of(
            DeclaredTable before, Alteration alteration, List<ColumnOrigin> origins, DeclaredTable after) {
        Map<String, ColumnDetails> oldDetails = before.details().byColumn();
        Map<String, ColumnDetails> newDetails = after.details().byColumn();
        Map<String, String> kept = new HashMap<>();
        Set<RowEffect> effects = ofTable(before, alteration, after);
        boolean redefines = false;
        boolean mayGenerate = false;
        for (ColumnOrigin origin : origins) {
            ColumnDefinition column = origin.column();
            ColumnDefinition old = origin.old();
            if (column.role() != ColumnDefinition.Role.DATA) {
                continue;
            }
            ValueSource source = sourceOf(column, newDetails);
            if (old == null) {
                if (source != ValueSource.NONE || !column.nullable() || before.column(column.name()) != null) {
                    effects.add(RowEffect.COLUMN_FILLED);
                }
                continue;
            }
            kept.put(column.name(), old.name());
            redefines |= origin.spec() != null;
            mayGenerate |= source.isGenerated() || source == ValueSource.UNKNOWN;
            // A new counter numbers the rows that hold 0.
            boolean startsCounting = source == ValueSource.AUTO_INCREMENT && sourceOf(old, oldDetails) != source;
            if (startsCounting
                    || (old.nullable() && !column.nullable())
                    || (origin.spec() != null && !keepsValues(old.type(), column.type()))) {
                effects.add(RowEffect.VALUES_CHANGED);
            }
        }
        // A generated column can depend on anything about another, such as its collation.
        if (redefines && mayGenerate) {
            effects.add(RowEffect.VALUES_CHANGED);
        }
        return new ColumnChanges(kept, effects);
    }

    private static Set<RowEffect> ofTable(DeclaredTable before, Alteration alteration, DeclaredTable after) {
        Set<RowEffect> effects = EnumSet.noneOf(RowEffect.class);
        if (!alteration.all(Clause.Convert.class).isEmpty()) {
            effects.add(RowEffect.VALUES_CHANGED);
        }
        if (!before.engine().equals(after.engine()) || before.versioned() != after.versioned()) {
            effects.add(RowEffect.UNKNOWN);
        }
        return effects;
    }

    private static ValueSource sourceOf(ColumnDefinition column, Map<String, ColumnDetails> details) {
        ColumnDetails found = details.get(column.name());
        return found == null ? ValueSource.UNKNOWN : found.source();
    }

    /** Whether every value of one type reads the same in the other. */
    private static boolean keepsValues(DataType from, DataType to) {
        if (from.name().isInteger() && to.name().isInteger()) {
            int growth = INTEGERS.indexOf(to.name()) - INTEGERS.indexOf(from.name());
            return from.unsigned() == to.unsigned() ? growth >= 0 : from.unsigned() && growth > 0;
        }
        boolean widened = from.charset().equals("utf8mb3") && to.charset().equals("utf8mb4");
        if (TextTypes.lacksCharset(from) || !(widened || from.charset().equals(to.charset()))) {
            return false;
        }
        if (TextTypes.isLargeObject(to.name()) && !to.name().isSpatial()) {
            // A CHAR's padding depends on the sql_mode.
            return from.name() != TypeName.CHAR
                    && TextTypes.maxBytes(from) > 0
                    && TextTypes.maxBytes(from) <= TextTypes.maxBytes(to);
        }
        return from.name() == to.name()
                && switch (to.name()) {
                    // They may have a number of decimals, to which the server rounds.
                    case FLOAT, DOUBLE -> false;
                    case CHAR, VARCHAR, VARBINARY -> from.length() <= to.length();
                    case DECIMAL ->
                        from.length() <= to.length()
                                && from.scale() == to.scale()
                                && (from.unsigned() || !to.unsigned());
                    case ENUM, SET -> Collections.indexOfSubList(to.labels(), from.labels()) == 0;
                    default -> from.length() == to.length() && from.scale() == to.scale();
                };
    }
}
