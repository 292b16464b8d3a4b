package dev.tailrace.sql.undo;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what DDL destroyed, in clauses that follow the table's name. */
final class Losses {
    static final String UNKNOWN = "was changed in a way that cannot be followed";

    private Losses() {}

    /** Null if every row kept the values of the columns that remain. */
    static @Nullable String ofRows(SchemaChange change) {
        Set<RowEffect> effects = change.rowEffects();
        if (effects.contains(RowEffect.EMPTIED)) {
            return switch (change.kind()) {
                case DROP_TABLE, DROP_DATABASE -> "was dropped";
                case REPLACE_TABLE, REPLACE_DATABASE -> "was replaced";
                default -> "was emptied by TRUNCATE";
            };
        }
        if (effects.contains(RowEffect.UNKNOWN)) {
            return UNKNOWN;
        }
        if (effects.contains(RowEffect.ROWS_ADDED_OR_REMOVED)) {
            return "may have lost or gained rows through DDL";
        }
        return effects.contains(RowEffect.VALUES_CHANGED) ? "may have had its values converted by ALTER" : null;
    }

    /** Null if nothing that was there before is lost. */
    static @Nullable String of(SchemaChange change) {
        String rows = ofRows(change);
        Table before = change.before();
        if (rows != null || before == null || change.kind() == SchemaChange.Kind.OTHER) {
            return rows;
        }
        TableDetails details = before.details();
        List<String> dropped = before.columns().stream()
                .map(Column::name)
                .filter(name -> !change.keptColumns().containsValue(name))
                .filter(name -> !details.column(name).source().isGenerated())
                .toList();
        return dropped.isEmpty() ? null : "lost its column " + String.join(", ", dropped);
    }
}
