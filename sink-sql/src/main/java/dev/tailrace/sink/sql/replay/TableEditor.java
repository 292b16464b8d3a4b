package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.ColumnEdits;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.Field;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.Refill;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.Step;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.DefaultRow;
import dev.tailrace.sql.Names;
import dev.tailrace.sql.UnfitValueException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates, alters and replaces tables in the target. What only makes something new happens at once. The rest are steps,
 * which wait for the commit.
 *
 * <p>Readers can notice a rebuild that changes columns. PostgreSQL's wait for it, and a REPEATABLE READ transaction
 * from before a change of type can find the table empty, as after any such ALTER. MySQL's may see a new column empty.
 * There a change of type or key swaps the table for a twin, which has its indexes but not its triggers.
 */
final class TableEditor {
    private final MirrorSettings settings;
    private final Applier applier;
    private final Dialect dialect;
    private final Set<String> schemas = new HashSet<>();
    private List<Step> steps = new ArrayList<>();

    TableEditor(MirrorSettings settings, Applier applier) {
        this.settings = settings;
        this.applier = applier;
        dialect = applier.idle().dialect();
    }

    /** All the mirror's tables that readers are not meant to see begin so. */
    String sparePrefix() {
        return "_tailrace_" + Names.hash(settings.stateSchema() + "/" + settings.writer(), 10) + "_";
    }

    List<Step> drainSteps() {
        List<Step> drained = steps;
        steps = new ArrayList<>();
        return drained;
    }

    void createSchemaOf(TargetName name) {
        if (schemas.add(name.schema())) {
            applier.idle().createSchema(name.schema());
        }
    }

    TargetTable createShadow(TargetName beside, Table table) {
        createSchemaOf(beside);
        String name = spareName();
        TargetTable shadow = new TargetTable(
                beside.sibling(name),
                Names.hash(name, 16),
                settings.mapping().fieldsOf(table, dialect),
                TargetTable.keyOf(table),
                true);
        applier.idle().create(dialect.createTable(shadow, table));
        if (!dialect.hasTransactionalDdl()) {
            // They could not be added in the middle of a transaction.
            indexesForChanges(shadow, table).forEach(applier.idle()::create);
        }
        return shadow;
    }

    void prepareForChanges(TargetTable shadow, Table table) {
        if (dialect.hasTransactionalDdl()) {
            dialect.addKey(shadow).forEach(applier.idle()::executeLong);
            indexesForChanges(shadow, table).forEach(applier.idle()::executeLong);
        }
    }

    void copyRows(TargetTable from, TargetTable to) {
        applier.idle().executeLong(dialect.copyRows(from, to.name()));
    }

    /** Not by TRUNCATE, which would show readers of an earlier snapshot an empty table, or would commit. */
    void empty(TargetTable target) {
        applier.idle().executeLong("DELETE FROM " + dialect.quote(target.name()));
    }

    void drop(TargetName name) {
        steps.add(Step.of(dialect.dropTable(name)));
    }

    /** Gives a table that the source has dropped a name that says so. */
    void setAside(TargetName name) {
        TargetName free = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> name.sibling(dialect.fitName(name.table() + "_dropped_" + number)))
                .filter(candidate ->
                        applier.idle().catalogue().columns(candidate).isEmpty())
                .findFirst()
                .orElseThrow();
        steps.add(dialect.rename(name, free, this::spareName));
    }

    void index(TargetTable target, Table table) {
        withIndexes(target, table, true, List.of());
    }

    /** Builds the shadow's indexes, and gives it the name that readers know. */
    TargetTable putInPlace(TargetTable shadow, boolean hasKey, TargetName name, Table table) {
        if (!hasKey) {
            dialect.addKey(shadow).forEach(statement -> steps.add(Step.of(statement)));
        }
        index(shadow, table);
        steps.add(dialect.rename(shadow.name(), name, this::spareName));
        return shadow.named(name);
    }

    /** For a change whose {@link DdlEffect} is ALTER. */
    TargetTable alter(TargetTable target, boolean live, SchemaChange change) {
        Table after = requireNonNull(change.after());
        List<Field> wanted = settings.mapping().fieldsOf(after, dialect);
        DefaultRow defaults = new DefaultRow(after);
        ColumnPlan plan =
                new ColumnPlan(target, dialect, applier.idle().catalogue().columns(target.name()));
        for (Column column : after.columns()) {
            Field field = wanted.get(column.index());
            String old = change.keptColumns().get(column.name());
            if (old != null) {
                Field before =
                        target.fields().get(requireNonNull(change.before()).indexOf(old));
                boolean inKey = after.primaryKey().contains(column);
                plan.keep(old, field, keepsType(target, before, field, column, after), inKey);
            } else {
                plan.add(field, change.changesRows() ? fill(defaults, column, field) : null);
            }
        }
        ColumnEdits edits = plan.finish(field -> live && (settings.keepsDropped() || !target.ours()));
        TargetTable altered = target.with(plan.fields(), TargetTable.keyOf(after));
        withIndexes(altered, after, live, edits.isEmpty() ? List.of() : dialect.alter(altered, edits));
        return altered;
    }

    /**
     * Gives the live table the copy's columns and rows. It stays the same table, with what the user has built on it.
     *
     * @param droppedColumns those that the source has dropped; any other that the copy lacks was taken away by a rule
     */
    TargetTable replaceRows(TargetTable live, TargetTable copy, Table table, Set<String> droppedColumns) {
        Session session = applier.idle();
        Map<String, String> actual = session.catalogue().columns(live.name());
        int columns = actual.size();
        ColumnPlan plan = new ColumnPlan(live, dialect, actual);
        for (Column column : table.columns()) {
            if (!plan.keep(
                    column.name(), copy.field(column), false, table.primaryKey().contains(column))) {
                plan.add(copy.field(column), null);
            }
        }
        ColumnEdits edits = plan.finish(field -> settings.keepsDropped() && droppedColumns.contains(field.source()));
        TargetTable replaced = live.with(plan.fields(), copy.key());
        List<Step> work = new ArrayList<>();
        if (!live.keyNames().equals(replaced.keyNames())
                || edits.changed().stream().anyMatch(ColumnEdits.Change::retypes)) {
            Refill refill =
                    new Refill(copy, findsFormerRows(live, table, copy) ? plan.others() : List.of(), live.keyNames());
            work.addAll(dialect.rebuild(live, replaced, edits, table, refill, this::spareName));
        } else {
            work.addAll(edits.isEmpty() ? List.of() : dialect.alter(replaced, edits));
            work.add(new Step(
                    moveRows(
                            copy,
                            live.name(),
                            columns + edits.added().size() - edits.dropped().size()),
                    null));
        }
        withIndexes(replaced, table, true, work);
        drop(copy.name());
        return replaced;
    }

    /** The same for a table of the user's, which must fit as it is. Columns that a rule has taken away are cleared. */
    void replaceRowsOfUsers(
            TargetTable old, TargetTable live, TargetTable copy, Table table, Set<String> droppedColumns) {
        Map<String, String> actual = applier.idle().catalogue().columns(live.name());
        List<String> statements = new ArrayList<>();
        old.fields().stream()
                .filter(field -> table.indexOf(field.source()) < 0
                        && !droppedColumns.contains(field.source())
                        && actual.containsKey(field.name()))
                .forEach(field -> statements.add(
                        "UPDATE " + dialect.quote(live.name()) + " SET " + dialect.quote(field.name()) + " = DEFAULT"));
        statements.addAll(moveRows(copy, live.name(), actual.size()));
        withIndexes(live, table, true, List.of(new Step(statements, null)));
        drop(copy.name());
    }

    /** Whether the copy has each column of the live table's key, in a type that compares with the old one. */
    private static boolean findsFormerRows(TargetTable live, Table table, TargetTable copy) {
        return !live.key().isEmpty()
                && live.keyFields().stream()
                        .allMatch(old -> table.column(old.source())
                                .map(copy::field)
                                .filter(field -> field.name().equals(old.name()))
                                .filter(field -> field.type().equals(old.type())
                                        || Stream.of(field, old).allMatch(Field::isInteger))
                                .isPresent());
    }

    /** @param columns how many the table has. Rows keep their values in those that the copy lacks. */
    private List<String> moveRows(TargetTable copy, TargetName to, int columns) {
        String table = dialect.quote(to);
        if (columns <= copy.fields().size() || copy.key().isEmpty()) {
            return List.of("DELETE FROM " + table, dialect.copyRows(copy, to));
        }
        String sameKey = dialect.sameKey(copy.keyNames(), "t");
        return List.of(
                "DELETE FROM " + table + " WHERE NOT EXISTS (SELECT 1 FROM " + dialect.quote(copy.name()) + " c WHERE "
                        + dialect.sameKey(copy.keyNames(), table) + ")",
                dialect.updateFrom(
                        to,
                        copy.name(),
                        copy.fields().stream()
                                .map(field -> new ColumnEdits.Change(field, field))
                                .toList(),
                        sameKey),
                dialect.copyRows(copy, to) + " WHERE NOT EXISTS (SELECT 1 FROM " + table + " t WHERE " + sameKey + ")");
    }

    /** Drops the indexes that the table is to lose, then does the work, then builds those that it is to gain. */
    private void withIndexes(TargetTable target, Table table, boolean live, List<Step> work) {
        Indexes indexes = new Indexes(dialect, target, table);
        Map<String, String> wanted = live ? indexes.all() : indexes.forChanges();
        List<String> existing = applier.idle().catalogue().indexes(target.name());
        steps.addAll(indexes.dropOthers(existing, wanted));
        steps.addAll(work);
        steps.addAll(indexes.createMissing(existing, wanted));
    }

    private List<String> indexesForChanges(TargetTable shadow, Table table) {
        Indexes indexes = new Indexes(dialect, shadow, table);
        return indexes.createMissing(List.of(), indexes.forChanges()).stream()
                .flatMap(step -> step.statements().stream())
                .toList();
    }

    private boolean keepsType(TargetTable target, Field before, Field wanted, Column column, Table table) {
        boolean unknownCollation = table.details().column(column.name()).collation() == null;
        return target.ours()
                ? unknownCollation && before.sourceType().equals(wanted.sourceType())
                : dialect.holds(
                        before.type(), wanted, column, table.primaryKey().contains(column));
    }

    private @Nullable String fill(DefaultRow defaults, Column column, Field field) {
        try {
            return defaults.get(column.name()) == null ? null : dialect.literal(defaults, column, field);
        } catch (UnfitValueException e) {
            throw TableSender.explain(e, defaults.table(), "every row");
        }
    }

    private String spareName() {
        return sparePrefix() + Names.hash(UUID.randomUUID().toString(), 16);
    }
}
