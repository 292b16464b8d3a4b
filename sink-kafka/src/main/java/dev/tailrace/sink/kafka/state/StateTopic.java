package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.kafka.CompactedTopic;
import dev.tailrace.kafka.ValueSplitter;
import dev.tailrace.sink.kafka.cluster.Cluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;

/** One sink's records in a compacted topic, which other sinks may share. */
public final class StateTopic {
    /** Only closed segments are compacted, so small ones keep a start quick. */
    private static final Map<String, String> SETTINGS = Map.of("cleanup.policy", "compact", "segment.bytes", "4194304");

    private final Cluster cluster;
    private final CompactedTopic topic;
    private final String name;
    private final String id;

    public StateTopic(Cluster cluster, String name, String id) {
        this.cluster = cluster;
        this.topic = new CompactedTopic(name, id + "/");
        this.name = name;
        this.id = id;
    }

    /** Tests that the topic is fit for a checkpoint, or could be created. */
    public void check() {
        if (!cluster.ask(topic::exists)) {
            cluster.checkCreation(name, SETTINGS);
        }
    }

    /** Reads without changing anything, and without waiting for a transaction that a killed process has left open. */
    public StateRecords peek() {
        if (!cluster.ask(topic::exists)) {
            return new StateRecords(name);
        }
        long end = cluster.startOfOpenTransaction(id, topic.partition()).orElseGet(this::end);
        return read(end, IsolationLevel.READ_COMMITTED);
    }

    /** Waits for the transactions that are open in the topic, since commits behind them are not yet readable. */
    public StateRecords read() {
        return read(end(), IsolationLevel.READ_COMMITTED);
    }

    /** Claims are in no transaction, so this waits for none. */
    public String latestClaim() {
        return cluster.ask(topic::exists)
                ? read(end(), IsolationLevel.READ_UNCOMMITTED).claim()
                : "";
    }

    /** Creates the topic if need be, and records that this process is about to take over. */
    public void claim(String process) {
        if (!cluster.ask(topic::exists)) {
            cluster.createSingle(name, SETTINGS);
        }
        cluster.append(topic.record(StateRecords.CLAIM, process.getBytes(UTF_8)));
    }

    /**
     * The records of one commit.
     *
     * @param entries at most one for each key
     */
    public List<ProducerRecord<byte[], byte[]>> records(
            Collection<CheckpointEntry> entries,
            ValueSplitter splitter,
            Map<String, TableName> topicOwners,
            String stamp) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (CheckpointEntry entry : entries) {
            splitter.split(
                    entry.key(),
                    entry.value(),
                    (key, part) -> records.add(topic.record(StateRecords.ENTRY + key, part)));
        }
        topicOwners.forEach((owned, table) -> records.add(topic.record(
                StateRecords.TOPIC + owned,
                (table.database() + StateRecords.SEPARATOR + table.table()).getBytes(UTF_8))));
        records.add(topic.record(StateRecords.STAMP, stamp.getBytes(UTF_8)));
        return records;
    }

    private long end() {
        return cluster.ask(topic::end);
    }

    private StateRecords read(long end, IsolationLevel isolation) {
        StateRecords state = new StateRecords(name);
        Consumer<String, byte[]> consumer = cluster.newConsumer(CompactedTopic.consumerSettings(isolation));
        try {
            topic.read(consumer, end, cluster.timeout(), state::add);
            return state;
        } catch (KafkaException e) {
            throw cluster.explain(e);
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
