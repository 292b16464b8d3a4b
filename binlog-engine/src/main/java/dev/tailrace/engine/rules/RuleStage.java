package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns each change into what the sink's rules let it see, if anything. For one connection, on the reading thread. */
public final class RuleStage implements ChangeConsumer {
    private final AppliedRules rules;
    private final ChangeConsumer next;
    private final Consumer<TableName> stale;
    private final StatementRules statements;
    private final CascadeRules cascades;
    private final boolean passesAll;
    private long ordinal;

    /** What this transaction has created. Rows for it come from CREATE TABLE ... SELECT, whose text is not logged. */
    private @Nullable TableName created;

    /**
     * @param copiesAgain whether the sink has a table copied again when it cannot follow a change
     * @param stale takes the tables that a change which the sink does not get has cascaded into
     */
    public RuleStage(AppliedRules rules, boolean copiesAgain, ChangeConsumer next, Consumer<TableName> stale) {
        this.rules = rules;
        this.next = next;
        this.stale = stale;
        statements = new StatementRules(rules, copiesAgain);
        cascades = new CascadeRules(rules);
        passesAll = rules.isEmpty();
    }

    @Override
    public void accept(ChangeEvent change, int size) {
        ChangeEvent seen = passesAll ? change : asSeen(change);
        if (seen != null) {
            next.accept(seen, size);
        }
    }

    /** For a repair's deletion. Its image is a key that the sink holds, so no condition can or need be tested. */
    public void acceptRepair(RowChange delete, int size) {
        TableView view = rules.viewOfRows(delete.definition());
        next.accept(
                new RowChange(
                        ChangeType.DELETE,
                        view.table(),
                        view.mask(delete.before()),
                        null,
                        null,
                        delete.transaction(),
                        delete.timestamp(),
                        0,
                        0,
                        false),
                size);
    }

    @Override
    public void redefine(List<SchemaChange> statement) {
        boolean truncates = !statement.isEmpty() && statement.get(0).kind() == SchemaChange.Kind.TRUNCATE_TABLE;
        if (!passesAll && !truncates) {
            statements.noteBefore(statement);
            rules.follow(statement);
            cascades.forget();
            statement.stream().filter(RuleStage::creates).forEach(change -> created = change.newName());
        }
    }

    private static boolean creates(SchemaChange change) {
        return change.kind() == SchemaChange.Kind.CREATE_TABLE || change.kind() == SchemaChange.Kind.REPLACE_TABLE;
    }

    /** Returns what must be stored with the position after it. */
    public List<CheckpointEntry> endTransaction() {
        ordinal = 0;
        created = null;
        return rules.commit();
    }

    private @Nullable ChangeEvent asSeen(ChangeEvent change) {
        if (change instanceof RowChange row) {
            RowChange seen = rowAsSeen(row);
            if (seen == null) {
                row.cascades().forEach(stale);
            }
            return seen;
        }
        if (change instanceof SnapshotMarker marker) {
            return new SnapshotMarker(
                    marker.type(), rules.viewOfRows(marker.definition()).table(), marker.transaction(), false);
        }
        return statements.apply((StatementChange) change);
    }

    private @Nullable RowChange rowAsSeen(RowChange change) {
        if (change.cascade().ofFilteredParent()
                && !rules.rulesOf(change.definition().name()).isEmpty()) {
            return null;
        }
        if (change.definition().name().equals(created)) {
            rules.vet(change.definition(), "was filled from a SELECT");
            created = null;
        }
        TableView view = rules.viewOfRows(change.definition());
        ChangeType type = change.type();
        Row before = change.before();
        Row after = change.after();
        if (view.filtersRows()) {
            Row whole = before == null || after == null || after.isWhole() ? after : after.over(before);
            boolean was = before != null && view.admits(before);
            boolean is = whole != null && view.admits(whole);
            if (!was && !is) {
                return null;
            }
            if (type == ChangeType.UPDATE && was != is) {
                type = is ? ChangeType.INSERT : ChangeType.DELETE;
                before = is ? null : before;
                after = is ? whole : null;
            }
        }
        if (!view.delivers(type)) {
            return null;
        }
        if (before != null) {
            view.requireKeyIn(before);
        }
        before = view.mask(before);
        after = view.mask(type == change.type() || after == null ? after : view.requireWhole(after));
        if (before != null && after != null && view.skips(before, after)) {
            return null;
        }
        return new RowChange(
                type,
                view.table(),
                before,
                after,
                // A transaction that was prepared before the rules were written may still have it.
                rules.keepSecrets() ? null : change.originalSql(),
                change.transaction(),
                change.timestamp(),
                change.index(),
                ordinal++,
                false,
                cascades.asSeen(change, type));
    }
}
