package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.definition.Difference;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the history's definitions against the server's, and says which one a table's rows have. */
final class DefinitionConfirmation {
    /**
     * @param until rows logged before this need no other question
     * @param replacement the rows' definition, if that is not the history's
     */
    record Confirmed(FilePosition until, @Nullable DeclaredTable replacement) {}

    private final ServerAccess access;
    private final Schema schema;
    private final SuppliedTables supplied;
    private @Nullable CheckedSince since;
    private boolean sinceStored = true;

    // These last for one connection.
    private String scope = "";
    private @Nullable CatalogueComparison comparison;

    DefinitionConfirmation(ServerAccess access, Schema schema, SuppliedTables supplied, Checkpoint checkpoint) {
        this.access = access;
        this.schema = schema;
        this.supplied = supplied;
        since = CheckedSince.in(checkpoint);
    }

    /** @param seeding whether the history is about to be read from the catalogue */
    void connected(Server server, TableFilter filter, boolean seeding) {
        scope = CheckedSince.scopeOf(server, filter);
        if (seeding) {
            beginAt(CheckedSince.seeded(scope));
        }
    }

    void compareThrough(CatalogueComparison next) {
        comparison = next;
    }

    /** Asks for the details of a table that has none, as after an upgrade. */
    void fillDetails(TableName table, StatementPosition now) {
        DeclaredTable known = schema.table(table).definition();
        if (known != null && known.details().equals(Details.UNKNOWN)) {
            requireNonNull(comparison).confirmDetails(table, now);
        }
    }

    /** Whether the server's table is what the log makes it from this moment on. */
    boolean agrees(TableName table, StatementPosition now) {
        return schema.table(table).definition() == null
                || requireNonNull(comparison).of(schema.fold(table), now).difference() == Difference.NONE;
    }

    /**
     * The history must have a definition for the table.
     *
     * @throws DecodeException if the server's is another, and the rows may have either
     */
    Confirmed of(TableMap map, Event rows, StatementPosition now, MissingDefinitions gaps) {
        TableName table = map.name();
        FilePosition at = now.transaction();
        if (since == null || !since.scope().equals(scope)) {
            beginAt(new CheckedSince(scope, at));
        }
        CatalogueComparison.Outcome outcome = requireNonNull(comparison).of(table, now);
        if (outcome.denied() && !supplied.has(table)) {
            throw new DecodeException("The server will not describe " + table
                    + " to this account, so its columns cannot be confirmed. Grant SELECT on the whole table, or"
                    + " exclude it, or put its CREATE TABLE in the sink's 'schema'.");
        }
        if (outcome.difference() == null || outcome.difference() == Difference.NONE) {
            return new Confirmed(outcome.until(), null);
        }
        DeclaredTable ours = requireNonNull(schema.table(table).definition());
        DeclaredTable chosen = supplied.vouchedFor(table, at);
        if (chosen == null) {
            DeclaredTable servers =
                    gaps.catalogueAt(now, List.of(table)).table(table).definition();
            FilePosition checkedFrom = requireNonNull(since).position();
            chosen = new UnloggedDdl(access, map, rows, at, outcome, checkedFrom).choose(ours, servers);
        }
        if (Difference.between(ours, chosen) != Difference.NONE) {
            return new Confirmed(at, chosen);
        }
        return new Confirmed(outcome.difference() == Difference.UNLOGGED ? at : outcome.until(), null);
    }

    private void beginAt(CheckedSince start) {
        since = start;
        sinceStored = false;
    }

    /** What has changed since the last call, if anything. */
    @Nullable
    CheckpointEntry drainEntry() {
        CheckpointEntry entry = sinceStored ? null : requireNonNull(since).toEntry();
        sinceStored = true;
        return entry;
    }
}
