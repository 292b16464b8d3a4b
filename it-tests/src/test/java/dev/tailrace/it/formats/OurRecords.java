package dev.tailrace.it.formats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.RetryPolicy;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.Rules;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.DebeziumJvm;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import dev.tailrace.json.JsonFormat;
import dev.tailrace.json.KeyedRecord;
import dev.tailrace.json.RecordEncoder;
import dev.tailrace.json.TopicSpelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;

/** Follows a database from a snapshot on, and gives its records in the form in which Debezium's process prints its own. */
final class OurRecords implements CheckpointingSink {
    private static final String PREFIX = DebeziumJvm.TOPIC_PREFIX;

    private final Database database;
    private final JsonFormat format;
    private final List<ChangeEvent> events = new ArrayList<>();
    private final Map<String, byte[]> entries = new HashMap<>();

    OurRecords(Database database, Map<String, ?> options) {
        Map<String, Object> settings = new HashMap<>(options);
        settings.putAll(Map.of("format", "debezium", "schema-block", true, "server-name", PREFIX));
        this.database = database;
        format = JsonFormat.from(new MapSettings(settings));
    }

    void catchUp() {
        ServerSettings server = ServerSettings.of(
                Ports.HOST,
                database.server().port(),
                new Login(Server.USER, Server.PASSWORD),
                TlsSettings.of(TlsSettings.Mode.REQUIRED));
        TableFilter tables = new TablePatterns(List.of(database.name() + ".*"), List.of());
        ChangeInput input = new ChangeInput.Server(
                Sources.load(),
                ServerGroup.of(server),
                new Selection(tables, Selection.Statements.STOP, false, null, Scratch.folder("spill")),
                Rules.NONE,
                new Start.Snapshot(),
                true,
                SnapshotRequests.NONE);
        Limits limits = Limits.patient(1 << 20, RetryPolicy.RECONNECTING);
        new ChangePipeline("ours", input, this, () -> CheckpointStore.NONE, limits).run();
    }

    List<JsonNode> of(Predicate<ChangeEvent> wanted) {
        RecordEncoder encoder = format.newRecordEncoder();
        List<JsonNode> records = new ArrayList<>();
        for (ChangeEvent event : events.stream().filter(wanted).toList()) {
            for (KeyedRecord record : encoder.encode(event)) {
                ObjectNode json = Run.JSON.createObjectNode().put("topic", topicOf(record));
                json.set("key", parse(record.key()));
                json.set("value", parse(record.value()));
                records.add(json);
            }
        }
        return records;
    }

    private String topicOf(KeyedRecord record) {
        return switch (record.event().type()) {
            case BEGIN, END -> TopicSpelling.ofTransactions(PREFIX);
            case HEARTBEAT -> TopicSpelling.ofHeartbeats(PREFIX);
            default ->
                record.aboutRows()
                        ? PREFIX + "." + database.name() + "." + record.event().table()
                        : PREFIX;
        };
    }

    private static JsonNode parse(byte[] json) {
        return json == null ? Run.JSON.nullNode() : Unchecked.get(() -> Run.JSON.readTree(json));
    }

    @Override
    public Extras extras() {
        return format.extras();
    }

    @Override
    public CompletionStage<?> write(Batch batch) {
        events.addAll(batch.events());
        for (CheckpointEntry entry : batch.checkpoint()) {
            entries.compute(entry.key(), (key, old) -> entry.value());
        }
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public Checkpoint storedCheckpoint() {
        Map<String, byte[]> stored = Map.copyOf(entries);
        return new Checkpoint() {
            @Override
            public Set<String> keys() {
                return stored.keySet();
            }

            @Override
            public byte[] get(String key) {
                return stored.get(key);
            }
        };
    }
}
