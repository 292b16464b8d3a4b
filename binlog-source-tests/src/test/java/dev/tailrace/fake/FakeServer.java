package dev.tailrace.fake;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Plays a {@link Recording} as a live server: its binlog, catalogue and rows are those of the real one after some step
 * of the {@link Script}. It has no thread and no socket, so all that happens to it is the test's doing.
 */
public final class FakeServer {
    /** The host is never looked up. The long heartbeat keeps the reader's timed checks out of the tests. */
    public static final ServerSettings SETTINGS = new ServerSettings(
            "fake.invalid",
            3306,
            new Login("cdc", ""),
            TlsSettings.of(TlsSettings.Mode.DISABLED),
            99,
            Duration.ofHours(1),
            Duration.ofHours(1),
            Duration.ofHours(1));

    private static final int QUERIES_PER_SLOW_COMMIT = 20;

    private record Trigger(Pattern sql, Runnable action) {}

    private record Cut(boolean ofReader, FilePosition before) {}

    final Recording recording;
    final Map<String, String> variables = new TreeMap<>();

    private final List<Trigger> triggers = new ArrayList<>();
    private final Map<String, UnaryOperator<Recording.Table>> unloggedChanges = new HashMap<>();
    private final Set<Cut> cuts = new HashSet<>();
    private final List<String> queries = new ArrayList<>();
    private Recording.Step logged;
    private Recording.Step committed;
    private int commitAtQuery;
    private int cutAtQuery;
    private FilePosition oldest;
    private int resets;
    private int openConnections;

    /** A server that has run the script up to the end of this step. */
    public FakeServer(Recording recording, String step) {
        this.recording = recording;
        oldest = recording.events().get(0).start();
        runThrough(step);
        String uuid = recording.events().stream()
                .map(RecordedEvent::gtid)
                .filter(MySqlGtid.class::isInstance)
                .map(gtid -> ((MySqlGtid) gtid).uuid().toString())
                .findFirst()
                .orElse("11111111-1111-1111-1111-111111111111");
        variables.putAll(Map.of(
                "server_id", "1",
                "server_uuid", uuid,
                "gtid_mode", recording.hasGtids() ? "ON" : "OFF",
                "log_bin", "ON",
                "binlog_format", "ROW",
                "log_slave_updates", "1",
                "log_replica_updates", "1",
                "lower_case_table_names", "0",
                "binlog_order_commits", "1",
                "binlog_optimize_thread_scheduling", "1"));
    }

    /** What the product connects through. */
    public ServerAccess access() {
        return new ServerAccess(settings -> new FakeConnection(this, settings));
    }

    /** Logs and commits all up to the end of this step. */
    public FakeServer runThrough(String step) {
        logged = recording.after(step);
        committed = logged;
        return this;
    }

    /** Logs the step at once, but commits it only after a good many more queries. */
    public void commitSlowly(String step) {
        logged = recording.after(step);
        commitAtQuery = queries.size() + QUERIES_PER_SLOW_COMMIT;
    }

    /** Deletes every file before the one in which this step ends. */
    public FakeServer purgeBefore(String step) {
        oldest = new FilePosition(recording.after(step).file(), FilePosition.FIRST_EVENT);
        return this;
    }

    /** Deletes the binlog, and later runs the script again up to this step, with the same file names and GTIDs. */
    public void resetAndRunThrough(String step) {
        resets++;
        oldest = recording.events().get(0).start();
        runThrough(step);
    }

    /** Another server with the same history now answers at the address, such as a promoted replica. */
    public FakeServer becomeAnother() {
        return set("server_id", "2").set("server_uuid", "22222222-2222-2222-2222-222222222222");
    }

    public FakeServer set(String variable, String value) {
        variables.put(variable, value);
        return this;
    }

    /** Changes a table at every step, in a way that the binlog does not show. */
    public FakeServer changeUnlogged(String table, UnaryOperator<Recording.Table> change) {
        unloggedChanges.put(table, change);
        return this;
    }

    /** Runs the action once, before answering the next query that contains the pattern. */
    public void before(String sqlPattern, Runnable action) {
        triggers.add(new Trigger(Pattern.compile(sqlPattern), action));
    }

    /** Drops the reader's connection, once, in place of sending this event. */
    public void cutReaderBefore(RecordedEvent event) {
        cuts.add(new Cut(true, event.start()));
    }

    /** Drops the first of the other connections that comes to this event, such as one that searches for DDL. */
    public void cutSearchBefore(RecordedEvent event) {
        cuts.add(new Cut(false, event.start()));
    }

    /** Drops the connection that sends the query with this number, counting from 1. */
    public void cutQuery(int number) {
        cutAtQuery = number;
    }

    public boolean isCommitting() {
        return !committed.equals(logged);
    }

    public FilePosition endOfLog() {
        return logged.end();
    }

    /** The events that it has logged and not purged. */
    public List<RecordedEvent> events() {
        return recording.events().stream()
                .filter(event -> !event.isBefore(oldest) && event.isBefore(endOfLog()))
                .toList();
    }

    /** By name, as a query sees them. All are in the database {@code shop}. */
    public Map<String, Recording.Table> tables() {
        Map<String, Recording.Table> tables = new TreeMap<>(committed.tables());
        unloggedChanges.forEach((name, change) -> tables.computeIfPresent(name, (any, table) -> change.apply(table)));
        return tables;
    }

    /** Every query so far. */
    public List<String> queries() {
        return queries;
    }

    public int openConnections() {
        return openConnections;
    }

    Recording.Step logged() {
        return logged;
    }

    Recording.Step committed() {
        return committed;
    }

    GtidPosition purged() {
        return recording.gtidsBefore(oldest);
    }

    int resets() {
        return resets;
    }

    void countConnection(int change) {
        openConnections += change;
    }

    void aboutToAnswer(String sql) {
        queries.add(sql);
        if (queries.size() == commitAtQuery) {
            committed = logged;
        }
        for (Trigger trigger : List.copyOf(triggers)) {
            if (trigger.sql().matcher(sql).find()) {
                triggers.remove(trigger);
                trigger.action().run();
            }
        }
        if (queries.size() == cutAtQuery) {
            throw new TransientException("The connection was cut at " + sql + ".");
        }
    }

    void aboutToSend(RecordedEvent event, ServerSettings client) {
        if (cuts.remove(new Cut(client.serverId() == SETTINGS.serverId(), event.start()))) {
            throw new TransientException("The connection was cut before " + event.start() + ".");
        }
    }
}
