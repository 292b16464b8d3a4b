package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.kafka.CompactedTopic;
import dev.tailrace.kafka.ValueSplitter;
import dev.tailrace.sink.kafka.cluster.ClientErrors;
import dev.tailrace.sink.kafka.cluster.Cluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** One sink's records in a compacted topic, which other sinks may share. */
public final class StateTopic implements AutoCloseable {
    /** Follows the sink's id in the keys of {@link StateRecords}. */
    static final String CHECKPOINT = "/";

    /** Only closed segments are compacted, so small ones keep a start quick. */
    private static final Map<String, String> SETTINGS = Map.of("cleanup.policy", "compact", "segment.bytes", "4194304");

    private final Cluster cluster;
    private final CompactedTopic topic;
    private final String name;
    private final String id;
    private final NoteWriter writer;

    private Notes notes = new Notes();
    private long notesReadTo;
    private @Nullable Consumer<String, byte[]> notesReader;

    public StateTopic(Cluster cluster, String name, String id) {
        this.cluster = cluster;
        this.topic = new CompactedTopic(name, id);
        this.writer = new NoteWriter(cluster);
        this.name = name;
        this.id = id;
    }

    /** Tests that the topic is fit for a checkpoint, or could be created. */
    public void check() {
        if (!cluster.ask(topic::exists)) {
            CompactedTopic.createWithinPolicy(SETTINGS, allowed -> cluster.checkCreation(name, allowed));
        }
    }

    /** Reads without changing anything, and without waiting for a transaction that a killed process has left open. */
    public StateRecords peek() {
        if (!cluster.ask(topic::exists)) {
            return new StateRecords(name);
        }
        long end = cluster.startOfOpenTransaction(id, topic.partition()).orElseGet(this::end);
        return read(end);
    }

    /** Waits for the transactions that are open in the topic, since commits behind them are not yet readable. */
    public StateRecords read() {
        return read(end());
    }

    /** Reads on to the topic's end, and waits for no transaction. The next call changes the result. */
    public Notes notes() {
        try {
            long end = end();
            if (end < notesReadTo) {
                forgetNotes();
            }
            if (end > notesReadTo) {
                readNotes(end);
            }
        } catch (TransientException e) {
            // Just after its creation, some brokers do not know the topic.
            if (notesReadTo == 0
                    || !ClientErrors.has(e, UnknownTopicOrPartitionException.class)
                    || cluster.ask(topic::exists)) {
                throw e;
            }
            return new Notes();
        }
        return notes;
    }

    public TopicPartition partition() {
        return topic.partition();
    }

    String id() {
        return id;
    }

    /** Tells whether it was missing. */
    boolean createIfMissing() {
        boolean missing = !cluster.ask(topic::exists);
        if (missing) {
            CompactedTopic.createWithinPolicy(SETTINGS, allowed -> cluster.createSingle(name, allowed));
        }
        return missing;
    }

    /** Records that this process is about to take over. */
    void claim(String process) {
        writer.send(List.of(text(CHECKPOINT + StateRecords.CLAIM, process))).run();
    }

    public void note(Progress progress) {
        startNoting(progress).run();
    }

    /**
     * @param committed the last stamp that was committed. The note names it too, because compaction removes an aborted
     *     stamp, and this one then seems to be the last.
     */
    public void noteOver(Progress progress, String committed) {
        writer.send(List.of(text(Notes.PROGRESS, progress.toNote() + " " + committed)))
                .run();
    }

    public void noteProducer(long producerId) {
        if (!notes.producerId().equals(OptionalLong.of(producerId))) {
            writer.send(List.of(text(Notes.PRODUCER, Long.toString(producerId))))
                    .run();
        }
    }

    /** @return waits until Kafka has the note */
    public Runnable startNoting(Progress progress) {
        return writer.send(List.of(text(Notes.PROGRESS, progress.toNote())));
    }

    /** Notes that these topics are about to get events, so that a recovery looks at them. */
    public void noteWriting(Set<String> topics) {
        Set<String> known = notes.topics();
        writer.send(topics.stream()
                        .filter(each -> !known.contains(each))
                        .map(each -> text(Notes.WRITTEN + each, ""))
                        .toList())
                .run();
    }

    /** For a note that only saves another process some waiting. Any thread may call it. */
    void mention(String key, String text) {
        try {
            writer.send(List.of(text(key, text)));
        } catch (TailraceException | KafkaException e) {
            // The sink's own requests report what is wrong.
        }
    }

    @Override
    public void close() {
        forgetNotes();
        writer.close();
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
                    (key, part) -> records.add(topic.record(CHECKPOINT + StateRecords.ENTRY + key, part)));
        }
        topicOwners.forEach((owned, table) -> records.add(topic.record(
                CHECKPOINT + StateRecords.TOPIC + owned,
                (table.database() + StateRecords.SEPARATOR + table.table()).getBytes(UTF_8))));
        records.add(text(CHECKPOINT + StateRecords.STAMP, stamp));
        return records;
    }

    private long end() {
        return cluster.ask(topic::end);
    }

    private ProducerRecord<byte[], byte[]> text(String key, String value) {
        return topic.record(key, value.getBytes(UTF_8));
    }

    private StateRecords read(long end) {
        StateRecords state = new StateRecords(name);
        Consumer<String, byte[]> consumer = newConsumer(IsolationLevel.READ_COMMITTED);
        try {
            topic.read(consumer, end, cluster.timeout(), (key, value) -> {
                if (key.startsWith(CHECKPOINT)) {
                    state.add(key.substring(CHECKPOINT.length()), value);
                }
            });
            return state;
        } catch (KafkaException e) {
            throw cluster.explain(e);
        } finally {
            close(consumer);
        }
    }

    private void readNotes(long end) {
        if (notesReader == null) {
            notesReader = newConsumer(IsolationLevel.READ_UNCOMMITTED);
        }
        try {
            notesReadTo = topic.read(notesReader, end, cluster.timeout(), notes::add);
        } catch (KafkaException | TailraceException e) {
            forgetNotes();
            throw cluster.explain(e);
        }
    }

    private void forgetNotes() {
        if (notesReader != null) {
            close(notesReader);
        }
        notesReader = null;
        notesReadTo = 0;
        notes = new Notes();
    }

    private Consumer<String, byte[]> newConsumer(IsolationLevel isolation) {
        return cluster.newConsumer(CompactedTopic.consumerSettings(isolation));
    }

    private static void close(Consumer<?, ?> consumer) {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
