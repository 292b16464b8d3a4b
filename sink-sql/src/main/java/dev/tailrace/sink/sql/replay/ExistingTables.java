package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.Field;
import dev.tailrace.sink.sql.destination.Mapping;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decides whether a table that is already in the target can take a source table's rows. */
public final class ExistingTables {
    private ExistingTables() {}

    /**
     * The user's table of this name, if there is one. It fails unless that can hold every value.
     *
     * @param mustBeEmpty whether a copy is going to replace its rows
     */
    public static @Nullable TargetTable adopt(
            Session session, Mapping mapping, TargetName name, Table table, boolean mustBeEmpty) {
        Dialect dialect = session.dialect();
        List<Field> fields = mapping.fieldsOf(table, dialect);
        Map<String, String> columns = session.catalogue().columns(name);
        if (columns.isEmpty()) {
            return null;
        }
        session.catalogue().checkForeignKeysTo(name::equals);
        Set<String> key = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        key.addAll(session.catalogue().primaryKey(name));
        String id = Names.hash(dialect.identityOf(name), 16);
        TargetTable target = withActualTypes(
                new TargetTable(name, id, fields, TargetTable.keyOf(table), false), table, columns, dialect);
        if (key.size() != target.key().size() || !key.containsAll(target.keyNames())) {
            throw new TailraceException(
                    name + " in the target has the primary key " + key + ", but the rows of " + table.name() + " have "
                            + target.keyNames() + ". Give it that key, or drop it so that Tailrace creates it.");
        } else if (mustBeEmpty
                && !session.query("SELECT 1 FROM " + dialect.quote(name) + " LIMIT 1")
                        .isEmpty()) {
            throw new TailraceException(name + " in the target has rows that Tailrace did not write, and a copy of "
                    + table.name() + " would remove them. Empty or drop it, or set another target.");
        }
        return target;
    }

    /** The table with the types that it really has, since the user may have chosen or changed them. */
    static TargetTable withActualTypes(TargetTable target, Table table, Map<String, String> columns, Dialect dialect) {
        List<Field> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            Field field = target.field(column);
            String actual = columns.get(field.name());
            if (actual == null
                    || !dialect.holds(actual, field, column, target.key().contains(column.index()))) {
                String problem = columns.isEmpty()
                        ? " is gone from the target"
                        : actual == null
                                ? " in the target lacks the column " + field.name()
                                : " in the target has " + field.name() + " as " + actual
                                        + ", which cannot hold every value";
                throw new TailraceException(target.name() + problem + ". For " + table.name() + " it needs "
                        + field.name() + " as " + field.type()
                        + ". Alter it, or drop it so that Tailrace creates it, and start again.");
            }
            fields.add(field.withType(actual));
        }
        return target.with(fields, target.key());
    }
}
