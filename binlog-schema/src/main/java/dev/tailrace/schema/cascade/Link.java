package dev.tailrace.schema.cascade;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.Schema;
import java.util.List;
import java.util.Objects;

/**
 * A foreign key that cascades.
 *
 * @param columns the child's, in one spelling
 * @param parentColumns likewise
 * @param comparable whether the two tables' values can be compared as sinks see them
 */
record Link(Reference reference, List<String> columns, List<String> parentColumns, boolean comparable) {
    static Link of(Schema schema, TableName name, ForeignKey key) {
        Table child = Objects.requireNonNull(schema.table(name).definition()).ofRows(name);
        DeclaredTable declared = schema.table(key.parent()).definition();
        Table parent = declared == null ? null : declared.ofRows(key.parent());
        boolean comparable = schema.table(name).isComplete()
                && key.columns().size() == key.parentColumns().size();
        for (int i = 0; comparable && i < key.columns().size(); i++) {
            Column ours = child.column(key.columns().get(i)).orElse(null);
            Column theirs = parent == null
                    ? ours
                    : parent.column(key.parentColumns().get(i)).orElse(null);
            comparable = ours != null && theirs != null && meanTheSame(ours.type(), theirs.type());
        }
        NameRules names = schema.names();
        return new Link(
                new Reference(child, key),
                key.columns().stream().map(names::foldColumn).toList(),
                key.parentColumns().stream().map(names::foldColumn).toList(),
                comparable);
    }

    /** InnoDB compares stored bytes, so it lets the first label of one ENUM match the first of another. */
    private static boolean meanTheSame(DataType one, DataType other) {
        boolean bothText = !one.charset().isEmpty() && !other.charset().isEmpty();
        return one.labels().equals(other.labels())
                && one.scale() == other.scale()
                && (bothText || one.name() == other.name());
    }

    TableName child() {
        return reference.childName();
    }

    ForeignKey.Action action(boolean parentDeleted) {
        return parentDeleted ? reference.key().onDelete() : reference.key().onUpdate();
    }

    boolean acts(boolean parentDeleted) {
        ForeignKey.Action action = action(parentDeleted);
        return action == ForeignKey.Action.CASCADE || action == ForeignKey.Action.SET_NULL;
    }

    /** Whether a generated column of the child may change with the key's columns. */
    boolean feedsGeneratedColumn() {
        TableDetails details = reference.child().details();
        for (Column column : reference.child().columns()) {
            ColumnDetails detail = details.column(column.name());
            String expression = detail.text();
            if (detail.source() == ColumnDetails.ValueSource.UNKNOWN
                    || (detail.source().isGenerated() && (expression == null || mayBeNamedIn(expression)))) {
                return true;
            }
        }
        return false;
    }

    private boolean mayBeNamedIn(String expression) {
        String text = Letters.loosely(expression);
        // An expression doubles the quotes in a name.
        return reference.key().columns().stream()
                .anyMatch(name -> name.contains("`") || name.contains("\"") || text.contains(Letters.loosely(name)));
    }
}
