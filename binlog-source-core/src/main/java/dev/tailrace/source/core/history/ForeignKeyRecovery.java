package dev.tailrace.source.core.history;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.cascade.CascadeGraph;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.definition.Difference;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Change;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Asks one server for the foreign keys that a history lacks, of admitted tables and of those on the way to them. Until a
 * table's are proved, every update and delete counts as a possible cascade into it.
 */
final class ForeignKeyRecovery {
    private static final long RETRY_AFTER_BYTES = 1 << 20;

    private final Schema schema;
    private final CascadeGraph graph;
    private final DefinitionRecovery recovery;
    private final DdlLog log;

    private final Set<TableName> warned = new HashSet<>();

    /** From where all unknown tables are worth a question; null if none is. */
    private @Nullable FilePosition askAgainAt = new FilePosition("", 0);

    ForeignKeyRecovery(Schema schema, CascadeGraph graph, DefinitionRecovery recovery, DdlLog log) {
        this.schema = schema;
        this.graph = graph;
        this.recovery = recovery;
        this.log = log;
    }

    void fillAt(StatementPosition now) {
        FilePosition here = now.transaction();
        List<TableName> tables = graph.takeNewlyUnknown();
        if (askAgainAt != null && (askAgainAt.file().isEmpty() || here.compareTo(askAgainAt) >= 0)) {
            askAgainAt = null;
            tables = List.copyOf(graph.unknown());
        }
        if (!tables.isEmpty()) {
            askUpwardsFrom(tables, now);
        }
    }

    /** Each answer may name parents whose own keys are unknown. */
    private void askUpwardsFrom(List<TableName> first, StatementPosition now) {
        Set<TableName> asked = new HashSet<>();
        for (List<TableName> tables = first; !tables.isEmpty(); ) {
            asked.addAll(tables);
            ask(tables, now);
            tables = graph.takeNewlyUnknown().stream()
                    .filter(table -> !asked.contains(table))
                    .toList();
        }
    }

    private void ask(List<TableName> tables, StatementPosition now) {
        try {
            Timeline timeline = recovery.of(tables, now);
            Schema then = timeline.at(now);
            for (TableName table : tables) {
                if (!takeFrom(then, table) && !takeUnchanged(timeline.pinned(), table, now)) {
                    giveUp(table, timeline.pinned(), now);
                }
            }
        } catch (TailraceException e) {
            // The account may be allowed no further connection. If the fault is worse, the reader will meet it too.
            tables.forEach(table -> warn(table, String.valueOf(e.getMessage())));
            FilePosition here = now.transaction();
            askAgainAt = new FilePosition(here.file(), here.offset() + RETRY_AFTER_BYTES);
        }
    }

    /** From the catalogue, with later DDL undone. */
    private boolean takeFrom(Schema then, TableName table) {
        DeclaredTable theirs = then.table(table).definition();
        if (theirs == null || theirs.details().foreignKeys() == null) {
            return false;
        }
        DeclaredTable ours = schema.table(table).definition();
        if (ours != null && Difference.between(ours, theirs) == Difference.NONE) {
            put(table, ours.withDetails(ours.details().reconciledWith(theirs.details(), true)));
            return true;
        }
        if (ours == null && then.table(table).isComplete()) {
            put(table, theirs);
            return true;
        }
        return takeKeys(table, theirs.details());
    }

    /** Most DDL that cannot be undone leaves foreign keys alone. */
    private boolean takeUnchanged(PinnedSchema today, TableName table, StatementPosition now) {
        DeclaredTable theirs = today.schema().table(table).definition();
        if (theirs == null || theirs.details().foreignKeys() == null) {
            return false;
        }
        List<ForeignKey> keys = theirs.details().foreignKeysOf(table);
        Set<TableName> involved = new HashSet<>(Set.of(table));
        keys.forEach(key -> involved.add(key.parent()));
        StatementPosition end = StatementPosition.at(today.position());
        return involved.stream()
                        .flatMap(name -> log.about(name, now, end).values().stream())
                        .flatMap(logged -> logged.statement().changes().stream())
                        .allMatch(change -> keepsKeys(change, keys.isEmpty()))
                && takeKeys(table, theirs.details());
    }

    private static boolean keepsKeys(Change change, boolean none) {
        if (change instanceof Change.AlterTable alter) {
            return none
                    ? !alter.alteration().mayDropForeignKeys()
                    : !alter.alteration().mayChangeForeignKeys();
        }
        return change instanceof Change.CreateTrigger || change instanceof Change.SetDatabaseCharset;
    }

    private boolean takeKeys(TableName table, Details theirs) {
        DeclaredTable ours = schema.table(table).definition();
        if (ours != null) {
            put(table, ours.withDetails(ours.details().withForeignKeys(theirs.foreignKeys())));
        } else if (theirs.foreignKeysOf(table).stream().noneMatch(ForeignKey::cascades)) {
            graph.ruleOut(table);
        } else {
            return false;
        }
        return true;
    }

    private void put(TableName table, DeclaredTable definition) {
        schema.put(table, schema.table(table).withDefinition(definition));
    }

    private void giveUp(TableName table, PinnedSchema today, StatementPosition now) {
        boolean ddlAhead =
                !log.about(table, now, StatementPosition.at(today.position())).isEmpty();
        DeclaredTable theirs = today.schema().table(table).definition();
        if (!ddlAhead && !today.schema().has(table)) {
            // The server has said that there is no such table, and no DDL lies between.
            graph.ruleOut(table);
        } else if (ddlAhead || (theirs != null && theirs.details().foreignKeys() != null)) {
            askAgainAt = askAgainAt == null ? today.position() : askAgainAt;
            warn(table, "later DDL hides them");
        } else {
            warn(table, theirs == null ? today.schema().table(table).unknownReason() : "they were not understood");
        }
    }

    private void warn(TableName table, String reason) {
        if (warned.add(table)) {
            LoggerFactory.getLogger(ForeignKeyRecovery.class)
                    .warn(
                            "event=foreign_keys_unknown table={} reason=\"{}\" note=\"Any update or delete counts as a"
                                    + " cascade into it. If the account lacks SELECT on it, grant that and restart.\"",
                            table,
                            reason);
        }
    }
}
