package dev.tailrace.schema.alter;

import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.definition.Labels;
import dev.tailrace.schema.definition.TextTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table's details after an alteration. It never fails: what it cannot work out is unknown.
 *
 * <p>That is so for a constant that the server may convert, an expression after any column is renamed, a collation that
 * comes from the database or from a bare CHARACTER SET, and a key's name that the server chose while another may have
 * been in the way. All keys of a kind are unknown once one is dropped while a name is unknown, or IF NOT EXISTS leaves
 * open whether one was added.
 */
final class DetailList {
    private final Alteration alteration;
    private final Map<String, ColumnDetails> before;
    private final List<Clause.SetDefault> defaults;
    private final Clause.@Nullable Convert conversion;
    private final @Nullable String collation;
    private boolean renamesColumns;

    private DetailList(DeclaredTable table, Alteration alteration, String charset) {
        this.alteration = alteration;
        before = table.details().byColumn();
        defaults = alteration.all(Clause.SetDefault.class);
        conversion = last(alteration.all(Clause.Convert.class));
        Clause.DefaultCollation named = last(alteration.all(Clause.DefaultCollation.class));
        String inherited = conversion == null ? table.details().collation() : conversion.collation();
        boolean newCharset = !alteration.all(Clause.DefaultCharset.class).isEmpty();
        collation =
                CharacterSets.collationOf(charset, named != null ? named.collation() : newCharset ? null : inherited);
    }

    /** @param altered the table with its new layout */
    static Details alter(DeclaredTable table, Alteration alteration, ColumnList columns, DeclaredTable altered) {
        DetailList list = new DetailList(table, alteration, altered.charset());
        List<ColumnOrigin> origins = columns.origins();
        for (ColumnOrigin origin : origins) {
            list.renamesColumns |= origin.old() != null
                    && !origin.old().name().equals(origin.column().name());
        }
        List<ColumnDetails> details = new ArrayList<>();
        for (ColumnOrigin origin : origins) {
            if (origin.column().role() == ColumnDefinition.Role.DATA) {
                details.add(list.detailsOf(origin));
            }
        }
        UniqueKeyList unique = new UniqueKeyList(table.details(), alteration, columns);
        // Other engines accept a foreign key and forget it.
        List<ForeignKey> foreign =
                altered.isInnoDb() ? ForeignKeyList.alter(table.details(), alteration, columns) : List.of();
        return new Details(
                details,
                unique.keys(),
                foreign,
                list.collation,
                unique.indexNames(),
                IndexList.alter(table.details(), alteration, columns));
    }

    private ColumnDetails detailsOf(ColumnOrigin origin) {
        ColumnDefinition column = origin.column();
        ColumnDetails old =
                origin.old() == null ? null : before.get(origin.old().name());
        old = old == null ? ColumnDetails.unknown(column.name()) : old;
        String itsCollation = collationOf(origin, old);
        for (Clause.SetDefault set : defaults) {
            boolean byOldName = origin.old() != null
                    && alteration.names().sameColumn(set.column(), origin.old().name());
            boolean byNewName = alteration.names().sameColumn(set.column(), column.name());
            if (byOldName || byNewName) {
                // Servers differ on a column that the statement also defines. DROP DEFAULT leaves a counter alone.
                boolean plain = byOldName
                        && byNewName
                        && origin.spec() == null
                        && defaults.indexOf(set) == lastDefaultOf(column)
                        && old.source() != ValueSource.AUTO_INCREMENT
                        && old.source() != ValueSource.UNKNOWN
                        && !old.source().isGenerated();
                return plain
                        ? set.value().detailsOf(column, itsCollation)
                        : new ColumnDetails(column.name(), ValueSource.UNKNOWN, null, itsCollation);
            }
        }
        if (origin.spec() != null) {
            return origin.spec().value().detailsOf(column, itsCollation);
        }
        return new ColumnDetails(column.name(), old.source(), keepsText(old) ? old.text() : null, itsCollation);
    }

    private int lastDefaultOf(ColumnDefinition column) {
        int index = defaults.size() - 1;
        while (index >= 0 && !alteration.names().sameColumn(defaults.get(index).column(), column.name())) {
            index--;
        }
        return index;
    }

    /** The server rewrites an expression whose column is renamed, and converts a constant with its column. */
    private boolean keepsText(ColumnDetails old) {
        if (old.source() == ValueSource.EXPRESSION || old.source().isGenerated()) {
            return !renamesColumns;
        }
        return conversion == null || old.text() == null || Labels.isAscii(old.text());
    }

    private @Nullable String collationOf(ColumnOrigin origin, ColumnDetails old) {
        DataType type = origin.column().type();
        if (!TextTypes.hasCharset(type.name())) {
            return "";
        }
        ColumnSpec spec = origin.spec();
        if (conversion != null) {
            return CharacterSets.collationOf(type.charset(), spec == null ? conversion.collation() : null);
        }
        return spec == null
                ? old.collation()
                : CharacterSets.collationOf(type.charset(), spec.collationIn(type.charset(), collation));
    }

    private static <T> @Nullable T last(List<T> clauses) {
        return clauses.isEmpty() ? null : clauses.get(clauses.size() - 1);
    }
}
