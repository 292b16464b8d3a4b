package dev.tailrace.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows statements as the sink's rules let it see them. */
final class StatementRules {
    private static final String WITHHELD = "/* withheld by the sink's rules */";

    private final AppliedRules rules;
    private final boolean copiesAgain;
    /** What reached the latest statement's tables before it, by their old names. */
    private final Map<TableName, TableView> viewsBefore = new HashMap<>();

    private boolean hadMasks;

    StatementRules(AppliedRules rules, boolean copiesAgain) {
        this.rules = rules;
        this.copiesAgain = copiesAgain;
    }

    void noteBefore(List<SchemaChange> statement) {
        viewsBefore.clear();
        hadMasks = false;
        for (SchemaChange change : statement) {
            hadMasks |= masksColumns(change.oldName());
            Table before = change.before();
            if (before != null) {
                viewsBefore.put(before.name(), rules.viewOf(before));
            }
        }
    }

    @Nullable
    StatementChange apply(StatementChange event) {
        SchemaChange change = event.schemaChange();
        if (change == null) {
            return rules.keepSecrets() ? withoutData(event) : event;
        }
        if (change.kind() == SchemaChange.Kind.DROP_DATABASE) {
            rules.dropDatabase(requireNonNull(event.database()));
        }
        boolean truncates = event.type() == ChangeType.TRUNCATE;
        TableName name = change.newName();
        if (truncates && name != null && !rules.rulesOf(name).delivers(ChangeType.TRUNCATE)) {
            return null;
        }
        TableView after = viewOf(change.after());
        TableView before = truncates || change.before() == null
                ? viewOf(change.before())
                : viewsBefore.get(change.before().name());
        TableView defined = Objects.equals(event.definition(), change.after()) ? after : viewOf(event.definition());
        // Defaults, labels, checks and the bounds of partitions are values too.
        boolean withheld =
                !truncates && change.kind() != SchemaChange.Kind.DROP_TABLE && (hadMasks || masksColumns(name));
        return with(event, withheld ? WITHHELD : event.statement(), tableOf(defined), asSeen(change, before, after));
    }

    /** Any table's values may be in its text, and it may have written any rows. */
    private StatementChange withoutData(StatementChange event) {
        if (!copiesAgain) {
            throw new DecodeException(
                    "A change was logged as a statement, and the sink's rules cannot be applied to its text."
                            + " Set binlog_format=ROW on the server and in every session.");
        }
        return with(event, WITHHELD, null, null);
    }

    private static SchemaChange asSeen(SchemaChange change, @Nullable TableView before, @Nullable TableView after) {
        Map<String, String> kept = new HashMap<>();
        Set<RowEffect> effects = new HashSet<>(change.rowEffects());
        if (before != null && after != null) {
            boolean rewritten = effects.contains(RowEffect.VALUES_CHANGED);
            change.keptColumns().forEach((now, then) -> {
                Mask was = before.rules.maskOf(then);
                Mask is = after.rules.maskOf(now);
                if (!was.equals(Mask.DROP) && !is.equals(Mask.DROP)) {
                    kept.put(now, then);
                }
                boolean retyped = rewritten || !typeOf(before, then).equals(typeOf(after, now));
                boolean derived = is.kind() == Mask.Kind.HASH || is.kind() == Mask.Kind.TRUNCATE;
                if ((!is.equals(was) && !is.equals(Mask.DROP)) || (retyped && derived)) {
                    effects.add(RowEffect.UNKNOWN);
                }
                if (retyped && after.rules.reads(now)) {
                    effects.add(RowEffect.ROWS_ADDED_OR_REMOVED);
                }
            });
            boolean readsNewColumn = !change.keptColumns().isEmpty()
                    && after.source.columns().stream()
                            .anyMatch(column -> !change.keptColumns().containsKey(column.name())
                                    && after.rules.reads(column.name()));
            if (readsNewColumn || !Set.copyOf(before.rules.conditions()).equals(Set.copyOf(after.rules.conditions()))) {
                effects.add(RowEffect.ROWS_ADDED_OR_REMOVED);
            }
        }
        return new SchemaChange(
                change.kind(),
                change.oldName(),
                change.newName(),
                tableOf(before),
                tableOf(after),
                kept,
                effects,
                change.model());
    }

    private static Optional<DataType> typeOf(TableView view, String column) {
        return view.source.column(column).map(Column::type);
    }

    private boolean masksColumns(@Nullable TableName table) {
        return table != null && rules.rulesOf(table).masksColumns();
    }

    private @Nullable TableView viewOf(@Nullable Table table) {
        return table == null ? null : rules.viewOf(table);
    }

    private static @Nullable Table tableOf(@Nullable TableView view) {
        return view == null ? null : view.table();
    }

    private static StatementChange with(
            StatementChange event, String text, @Nullable Table definition, @Nullable SchemaChange change) {
        return new StatementChange(
                event.type(),
                event.database(),
                event.table(),
                text,
                definition,
                StatementContext.NONE,
                event.transaction(),
                event.timestamp(),
                event.index(),
                false,
                change);
    }
}
