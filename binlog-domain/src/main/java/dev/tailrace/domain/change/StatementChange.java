package dev.tailrace.domain.change;

import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A change that the log holds as SQL: DDL, a TRUNCATE, or data changed under statement logging. DDL that touches
 * several tables gives one event for each.
 *
 * @param definition after DDL, the table's new definition; null if the table is gone or unknown
 * @param context what replaying a STATEMENT needs besides its text
 * @param schemaChange what DDL or a TRUNCATE did; null for a STATEMENT
 */
public record StatementChange(
        ChangeType type,
        @Nullable String database,
        @Nullable String table,
        String statement,
        @Nullable Table definition,
        StatementContext context,
        Transaction transaction,
        long timestamp,
        long index,
        boolean last,
        @Nullable SchemaChange schemaChange)
        implements ChangeEvent {

    /** An event of which only the type says what it did. Its text is not read, so DDL counts as having changed anything. */
    @SuppressWarnings("checkstyle:ParameterNumber") // Plugins' tests call it.
    public StatementChange(
            ChangeType type,
            @Nullable String database,
            @Nullable String table,
            String statement,
            @Nullable Table definition,
            StatementContext context,
            Transaction transaction,
            long timestamp,
            long index,
            boolean last) {
        this(
                type,
                database,
                table,
                statement,
                definition,
                context,
                transaction,
                timestamp,
                index,
                last,
                impliedBy(type, database == null || table == null ? null : new TableName(database, table), definition));
    }

    private static @Nullable SchemaChange impliedBy(
            ChangeType type, @Nullable TableName name, @Nullable Table definition) {
        return switch (type) {
            case DDL -> SchemaChange.unknown(name, null, definition);
            case TRUNCATE ->
                new SchemaChange(
                        SchemaChange.Kind.TRUNCATE_TABLE,
                        name,
                        name,
                        definition,
                        definition,
                        Map.of(),
                        Set.of(RowEffect.EMPTIED));
            default -> null;
        };
    }

    @Override
    public StatementChange asLast() {
        return new StatementChange(
                type,
                database,
                table,
                statement,
                definition,
                context,
                transaction,
                timestamp,
                index,
                true,
                schemaChange);
    }
}
