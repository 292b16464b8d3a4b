package dev.tailrace.schema.statement;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Alteration;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.state.Schema;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * An ALTER that leaves the layout of rows alone. Whatever it does, the table stays known.
 *
 * @param alteration null if we cannot tell whether it was made
 */
public record AlterDetails(TableName name, @Nullable Alteration alteration) implements Change {
    @Override
    public void apply(Schema schema, String cause) {
        replace(schema, (clauses, table) -> clauses.applyTo(table, ""));
    }

    @Override
    public void undo(Schema schema, String cause) {
        replace(schema, (clauses, table) -> clauses.undo(name, table));
    }

    private void replace(Schema schema, BiFunction<Alteration, DeclaredTable, DeclaredTable> step) {
        DeclaredTable table = schema.table(name).definition();
        if (table == null) {
            return;
        }
        Details details;
        try {
            details = alteration == null
                    ? Details.UNKNOWN
                    : step.apply(alteration, table).details();
        } catch (NotUnderstoodException e) {
            details = Details.UNKNOWN;
        }
        schema.put(
                name, schema.table(name).withDefinition(References.folded(schema, name, table.withDetails(details))));
    }
}
