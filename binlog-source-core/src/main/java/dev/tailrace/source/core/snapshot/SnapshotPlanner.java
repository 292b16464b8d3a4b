package dev.tailrace.source.core.snapshot;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.source.core.history.ServerHistory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which tables go in the plan, how each is to be copied, and what becomes of one that cannot be. */
final class SnapshotPlanner {
    private static final Logger LOG = LoggerFactory.getLogger(SnapshotPlanner.class);
    private static final long REQUEST_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final String ASK_AGAIN = "Then run 'tailrace snapshot' again.";

    private final SnapshotPlan plan;
    private final ServerHistory history;
    private final TableQueries queries;
    private final CopyContext context;

    private boolean newTablesDue;
    private Map<String, TableFilter> requests;
    private long requestsReadAt = System.nanoTime();

    SnapshotPlanner(SnapshotPlan plan, ServerHistory history, TableQueries queries, CopyContext context) {
        this.plan = plan;
        this.history = history;
        this.queries = queries;
        this.context = context;
        newTablesDue = plan.wantsEveryTable();
        requests = plan.newRequests();
    }

    boolean isListingDue() {
        return newTablesDue || !requests.isEmpty();
    }

    void lookForRequests() {
        if (!isListingDue() && System.nanoTime() - requestsReadAt > REQUEST_INTERVAL_NANOS) {
            requests = plan.newRequests();
            requestsReadAt = System.nanoTime();
        }
    }

    /** Puts the tables that are new to the sink, and those that are asked for, in the plan. Returns all that it saw. */
    List<TableName> list() {
        List<TableName> tables = queries.list(plan.filter(), history::fold).stream()
                .filter(table -> !history.isNamesake(table))
                .toList();
        if (newTablesDue) {
            if (tables.isEmpty()) {
                LOG.warn("event=snapshot_empty note=\"No table matches that the sink admits and the account"
                        + " may SELECT.\"");
            }
            plan.planNew(tables);

            newTablesDue = false;
        }
        requests.forEach((id, request) -> {
            plan.planRequest(
                    id, request, tables.stream().filter(request::admits).toList());
            for (WantedTables wanted : request.wanted()) {
                if (tables.stream().noneMatch(wanted.matcher()::admits)) {
                    logRefusal(
                            wanted.text(),
                            "No such table exists that the sink admits and the account may SELECT. Correct the name,"
                                    + " the sink's 'include' or the grant.");
                }
            }
        });
        requests = Map.of();
        return tables;
    }

    /** Goes on with a copy, or starts it over if the sink's rows or its cursor no longer fit the table. */
    Copier prepare(TableCopy stored) {
        TableName table = stored.name;
        if (history.isUnannounced(table)) {
            plan.rules().vetUnannounced(history.describe(table).ofRows(table));
        }
        // A wrong guess costs only a chunk, but it must neither cost what is already copied nor take a lock.
        SnapshotDefinitions definitions = context.definitions();
        SnapshotDefinitions.Guess definition =
                stored.hasBegun() ? definitions.current(table) : definitions.likely(table);
        if (plan.isAtOnePosition(stored) || Paging.of(table, definition.table) == null) {
            definition = definitions.current(table);
        }
        Paging paging = Paging.of(table, definition.table);
        if (paging == null || plan.isAtOnePosition(stored)) {
            TableCopy copy = stored.hasBegun() ? restart(stored, "it has lost its key") : stored;
            return new KeylessCopier(context, copy, definition);
        }
        KeyOrder order = KeyOrder.of(paging, queries);
        TableCopy copy = stored;
        if (stored.hasBegun() && !order.continues(stored, paging, queries)) {
            copy = restart(stored, "the order of its key has changed");
        } else if (stored.beganUnderOther(paging.fingerprint())) {
            copy = restart(stored, "DDL that was not logged has changed its columns");
        }
        return new KeyedCopier(
                context,
                copy,
                definition,
                new ChunkSql(paging.without(plan.rules().unwantedColumns(paging.table())), order));
    }

    TableCopy restart(TableCopy copy, String reason) {
        if (copy.rows() > 0) {
            LOG.warn("event=snapshot_restarted table={} reason=\"{}\"", copy.name, reason);
        }
        return plan.copyAfresh(copy.name, copy.requested);
    }

    /** Only a table that the sink is owed, and that the server could give it, is worth stopping the sink for. */
    void onFailure(TableCopy copy, TailraceException failure) {
        if (failure instanceof ServerErrorException refusal && refusal.meansAbsent()) {
            if (copy.requested) {
                logRefusal(copy.name.toString(), "The table is gone. Create it, or correct the name.");
            }
            plan.forget(copy.name);
        } else if (failure instanceof ServerErrorException refusal && !refusal.isDenial() && !plan.isForMirror()) {
            LOG.error(
                    "event=snapshot_postponed table={} error=\"The server cannot open the table. {} Repair, drop or"
                            + " exclude it. It is tried again at the next start.\"",
                    copy.name,
                    failure.getMessage());
            plan.postpone(copy.name);
        } else if (copy.requested) {
            logRefusal(copy.name.toString(), String.valueOf(failure.getMessage()));
            plan.finish(copy.name);
        } else {
            throw new TailraceException(
                    "The snapshot of " + copy.name + " has failed. " + failure.getMessage(), failure);
        }
    }

    private static void logRefusal(String tables, String causeAndRemedy) {
        LOG.error("event=snapshot_refused table={} error=\"{} {}\"", tables, causeAndRemedy, ASK_AGAIN);
    }
}
