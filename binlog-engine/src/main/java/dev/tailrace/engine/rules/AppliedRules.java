package dev.tailrace.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Renaming;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sink's rules at the reader's position, and their part of the checkpoint. It outlasts connections. */
public final class AppliedRules implements SinkRules {
    private final Rules rules;
    private final boolean keepSecrets;
    private final Predicate<TableName> sinkIgnoresUpdatesOf;
    private final boolean connectionIds;
    private final Traces traces;
    /** Null once the checkpoint is stored under these rules. */
    private @Nullable RuleEdits edits;

    private final Map<TableName, TableRules> byName = new HashMap<>();
    private final Map<TableName, TableView> views = new HashMap<>();

    public AppliedRules(Rules rules, Checkpoint checkpoint) {
        this(rules, checkpoint, table -> false, false);
    }

    /** @param sinkIgnoresUpdatesOf is to a snapshot as if a rule left those updates out */
    public AppliedRules(
            Rules rules, Checkpoint checkpoint, Predicate<TableName> sinkIgnoresUpdatesOf, boolean connectionIds) {
        this.connectionIds = connectionIds;
        this.sinkIgnoresUpdatesOf = sinkIgnoresUpdatesOf;
        this.rules = rules;
        keepSecrets = !rules.isEmpty() && rules.keepSecrets();
        traces = new Traces(rules, StoredRules.tracesIn(checkpoint));
        Map<String, String> digests = StoredRules.digestsOf(rules);
        Map<String, String> storedDigests = StoredRules.digestsIn(checkpoint);
        edits = digests.equals(storedDigests) ? null : new RuleEdits(rules, traces, digests, storedDigests);
        rollBack();
    }

    boolean isEmpty() {
        return rules.isEmpty();
    }

    /** For the table's rows at the reader's position. */
    @SuppressWarnings("ReferenceEquality") // Rows share one instance.
    TableView viewOfRows(Table table) {
        TableView view = views.get(table.name());
        if (view == null || view.source != table) {
            view = viewOf(table);
            if (!view.faults().isEmpty()) {
                throw new TailraceException(String.join(" ", view.faults()))
                        .summarised("The rules do not fit a table. The log says why.");
            }
            if (view.rules.masksColumns()) {
                traces.see(table);
            }
            views.put(table.name(), view);
        }
        return view;
    }

    /** For a definition alone, which can be shown even if rows could not. */
    TableView viewOf(Table table) {
        return new TableView(table, rulesOf(table.name()), rules);
    }

    /** The table as the sink sees it. */
    public Table shown(Table table) {
        return viewOf(table).table();
    }

    TableRules rulesOf(TableName table) {
        return byName.computeIfAbsent(table, traces::rulesOf);
    }

    void follow(List<SchemaChange> statement) {
        traces.follow(statement);
        for (SchemaChange change : statement) {
            forget(change.oldName());
            forget(change.newName());
        }
    }

    void dropDatabase(String database) {
        traces.dropDatabase(database);
        forgetAll();
    }

    private void forget(@Nullable TableName table) {
        byName.remove(table);
        views.remove(table);
    }

    private void forgetAll() {
        byName.clear();
        views.clear();
    }

    /** Reading starts again at the last boundary. */
    public void rollBack() {
        traces.rollBack();
        if (edits != null) {
            edits.carryOver();
        }
        forgetAll();
    }

    /** What must be stored with this boundary. */
    List<CheckpointEntry> commit() {
        if (edits == null && !traces.hasPending()) {
            return List.of();
        }
        List<CheckpointEntry> entries = new ArrayList<>();
        traces.commit((table, changed) -> entries.add(StoredRules.entryOf(table, changed)));
        if (edits != null) {
            entries.add(edits.toEntry());
            edits = null;
        }
        return entries;
    }

    @Override
    public boolean keepSecrets() {
        return keepSecrets;
    }

    @Override
    public boolean areNew() {
        return edits != null;
    }

    @Override
    public List<Finding> check(Collection<TableName> visible, Collection<Table> admitted) {
        return new RuleCheck(rules, traces, edits == null ? Set.of() : edits.editedPatterns(), visible, admitted)
                .findings();
    }

    @Override
    public void anticipate(List<Renaming> ahead, Function<TableName, @Nullable Table> atPosition) {
        requireNonNull(edits).anticipate(ahead, atPosition);
        forgetAll();
    }

    @Override
    public boolean outdateCopyOf(TableName table) {
        return edits != null && edits.outdateCopyOf(table);
    }

    @Override
    public void vetUnannounced(Table table) {
        vet(table, "was created or renamed outside the binlog");
    }

    /** Throws if a table without a rule, whose rows have come from nobody knows where, may hold protected values. */
    void vet(Table table, String origin) {
        if (!rulesOf(table.name()).isEmpty()) {
            return;
        }
        Stream<Map.Entry<String, Trace>> renamed =
                traces.tables().stream().flatMap(name -> traces.own(name).entrySet().stream());
        Stream.concat(rules.patterns().stream().map(pattern -> Map.entry(pattern, Trace.BY_NAME)), renamed)
                .filter(each ->
                        rules.keepSecrets(each.getKey()) && traces.resembles(table, each.getKey(), each.getValue()))
                .findFirst()
                .ifPresent(each -> {
                    throw new TailraceException(
                                    table.name()
                                            + " " + origin + ", and has columns that the rule for "
                                            + each.getKey()
                                            + " names. Give it a rule of its own, if only one that keeps all its columns, or exclude it.")
                            .summarised("A table needs a rule. The log says why.");
                });
    }

    @Override
    public boolean wantFirstCopyOf(TableName table) {
        return isEmpty() || !rulesOf(table).any(rule -> !rule.snapshot);
    }

    @Override
    public boolean keepWhole(TableName table) {
        return wantFirstCopyOf(table)
                && Stream.of(ChangeType.INSERT, ChangeType.UPDATE, ChangeType.DELETE, ChangeType.TRUNCATE)
                        .allMatch(type -> isEmpty() || rulesOf(table).delivers(type));
    }

    /** Whether the sink sees other values in one of these columns than the source has. */
    public boolean masksAny(TableName table, List<String> columns) {
        return !isEmpty() && !columns.stream().map(rulesOf(table)::maskOf).allMatch(Mask.NONE::equals);
    }

    @Override
    public Set<String> unwantedColumns(Table table) {
        if (!keepSecrets) {
            return Set.of();
        }
        TableRules its = rulesOf(table.name());
        return table.columns().stream()
                .map(Column::name)
                .filter(name -> its.maskOf(name).equals(Mask.DROP) && !its.reads(name))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean hide(TableName table, List<String> columns) {
        if (!keepSecrets) {
            return false;
        }
        return !rulesOf(table).conditions().isEmpty() || masksAny(table, columns);
    }

    @Override
    public boolean wantConnectionIds() {
        return connectionIds;
    }

    @Override
    public boolean withholdUpdatesOf(TableName table) {
        return sinkIgnoresUpdatesOf.test(table)
                || (!isEmpty()
                        && rulesOf(table)
                                .any(rule -> rule.skipsUnchanged || !rule.operations.contains(ChangeType.UPDATE)));
    }
}
