package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The catalogue's answers, kept for as long as they speak for the rows being read. An answer speaks for every row that
 * was logged before the question, so a reader that is behind asks once for each table, however often its id changes.
 */
final class Descriptions {

    private final ServerAccess access;
    private final TableFilter filter;
    private final Schema history;
    private final ServerLog log;
    private Map<TableName, Description> answers = new HashMap<>();
    private @Nullable FilePosition lastAsked;
    private @Nullable PinnedSchema seed;

    /**
     * @param definition null if the table is gone, or the server would not describe it
     * @param askedAt the end of the log before the question
     * @param answeredAt the end of the log at some time after the answer
     */
    record Description(
            @Nullable DeclaredTable definition,
            boolean denied,
            FilePosition askedAt,
            Supplier<FilePosition> answeredAt) {}

    /** @param seed the whole catalogue, if it has just been read */
    Descriptions(ServerAccess access, TableFilter filter, Schema history, ServerLog log, @Nullable PinnedSchema seed) {
        this.access = access;
        this.filter = filter;
        this.history = history;
        this.log = log;
        this.seed = seed;
    }

    /** The table at some time after the transaction that starts here. */
    Description after(FilePosition transaction, TableName table) {
        PinnedSchema whole = seed;
        if (whole == null || transaction.compareTo(whole.readFrom()) >= 0) {
            seed = null;
        } else if (whole.schema().table(table).definition() != null) {
            return new Description(whole.schema().table(table).definition(), false, whole.readFrom(), whole::position);
        }
        if (lastAsked != null && transaction.compareTo(lastAsked) >= 0) {
            answers = new HashMap<>();
        }
        if (!isAnswered(table, transaction)) {
            ask(withThoseComing(table, transaction));
        }
        return requireNonNull(answers.get(table));
    }

    /** The tables as they are now. */
    Map<TableName, Description> now(Set<TableName> tables) {
        ask(tables);
        Map<TableName, Description> fresh = new HashMap<>();
        tables.forEach(table -> fresh.put(table, answers.get(table)));
        return fresh;
    }

    private boolean isAnswered(TableName table, FilePosition transaction) {
        Description answer = answers.get(table);
        return answer != null && transaction.compareTo(answer.askedAt) < 0;
    }

    /** The events that have arrived show which tables are next, and one round trip serves them all. */
    private Set<TableName> withThoseComing(TableName first, FilePosition transaction) {
        Set<TableName> tables = new LinkedHashSet<>(List.of(first));
        log.peekAll(event -> {
            try {
                TableName table = event.type() == EventType.TABLE_MAP
                        ? TableMap.parse(event, log.writer()).name()
                        : first;
                if (!tables.contains(table)
                        && !isAnswered(table, transaction)
                        && history.has(table)
                        && filter.admits(table)) {
                    tables.add(table);
                }
            } catch (DecodeException damaged) {
                // Reading the event will say so, with its place.
            }
        });
        return tables;
    }

    private void ask(Set<TableName> tables) {
        Server server = access.second();
        FilePosition askedAt = server.endOfLog();
        Supplier<FilePosition> answeredAt = endOnceNeeded();
        Map<String, Optional<DeclaredTable>> alike = new HashMap<>();
        server.connection()
                .queryEach(
                        List.copyOf(tables),
                        Catalogue::showCreate,
                        (table, rows) -> {
                            String create = requireNonNull(rows.get(0).get(1));
                            // A foreign key is read relative to the name of its table.
                            String shape =
                                    CreateText.shapeOf(create) + (create.contains(" REFERENCES ") ? table.table() : "");
                            DeclaredTable definition = alike.computeIfAbsent(shape, any -> parse(table, create, server))
                                    .orElse(null);
                            answers.put(table, new Description(definition, false, askedAt, answeredAt));
                        },
                        (table, refusal) ->
                                answers.put(table, new Description(null, refusal.isDenial(), askedAt, answeredAt)));
        lastAsked = askedAt;
    }

    /** The history's own instance where that will do, so that each definition is in memory once. */
    private Optional<DeclaredTable> parse(TableName table, String create, Server server) {
        DeclaredTable servers = Catalogue.parse(table, create, server.dialect(), history.names());
        DeclaredTable ours = history.table(table).definition();
        return Optional.ofNullable(ours != null && ours.equals(servers) ? ours : servers);
    }

    private Supplier<FilePosition> endOnceNeeded() {
        AtomicReference<@Nullable FilePosition> end = new AtomicReference<>();
        return () -> requireNonNull(end.updateAndGet(
                known -> known != null ? known : access.second().endOfLog()));
    }
}
