package dev.tailrace.sink.kafka;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.kafka.ValueSplitter;
import dev.tailrace.sink.kafka.cluster.Cluster;
import dev.tailrace.sink.kafka.marker.MarkerCheck;
import dev.tailrace.sink.kafka.marker.ProducerIdLog;
import dev.tailrace.sink.kafka.state.Progress;
import dev.tailrace.sink.kafka.state.StateRecords;
import dev.tailrace.sink.kafka.state.StateTopic;
import dev.tailrace.sink.kafka.topic.Router;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.Producer;

/** One transactional producer, from the moment it fences all others until its first failure. */
final class FencedProducer implements AutoCloseable {
    private final Producer<byte[], byte[]> producer;
    private final Router router;
    private final RecordSender sender;
    private final StateTopic state;
    private final ValueSplitter splitter;
    private final MarkerCheck markers;
    private final ProducerIdLog producerId;
    private boolean begun;

    /** Returns once the last commit is noted as settled. Until then, a recovery would take the next one's records for its. */
    private Runnable awaitSettled = () -> {};

    FencedProducer(
            KafkaSettings settings,
            Cluster cluster,
            Producer<byte[], byte[]> producer,
            StateTopic state,
            StateRecords stored) {
        this.producer = producer;
        this.router = new Router(settings.topics(), stored.topicOwners());
        this.sender = new RecordSender(cluster, producer, router, settings, state::noteWriting);
        this.markers = new MarkerCheck(cluster, settings.transactionalId());
        this.producerId = new ProducerIdLog(markers, state);
        this.state = state;
        this.splitter = new ValueSplitter(stored.checkpoint());
    }

    void send(Batch batch, RejectedEvents rejected) {
        if (!begun) {
            awaitSettled.run();
            producerId.beforeTransaction();
            producer.beginTransaction();
            begun = true;
        }
        sender.send(batch.events(), rejected);
    }

    /** @param batches all that were sent since the last commit */
    void commit(List<Batch> batches, String stamp, RejectedEvents rejected) {
        Map<String, CheckpointEntry> entries = new HashMap<>();
        batches.forEach(batch -> batch.checkpoint().forEach(entry -> entries.put(entry.key(), entry)));
        while (true) {
            List<RecordSender.Refusal> refusals =
                    sender.flush(state.records(entries.values(), splitter, router.newOwners(), stamp));
            if (refusals.isEmpty()) {
                break;
            }
            // The first refusal spoils the transaction, and innocent records then fail with the same exception.
            rejected.leaveOutOrThrow(refusals.get(0));
            producer.abortTransaction();
            // A record that failed has no offset, and may be in its partition all the same.
            Set<String> topics = sender.topics();
            topics.add(state.partition().topic());
            markers.require(markers.endsOf(topics), producerId.id());
            sender.takeEnds();
            begun = false;
            batches.forEach(batch -> send(batch, rejected));
        }
        producer.commitTransaction();
        begun = false;
        entries.forEach((key, entry) -> splitter.committed(key, entry.value()));
        router.ownersStored();
    }

    /** Follows each commit, and returns once that has its markers. */
    void settle(String stamp) {
        markers.require(sender.takeEnds(), producerId.id());
        awaitSettled = state.startNoting(new Progress(stamp, Progress.Stage.SETTLED));
    }

    boolean isOutgrown() {
        return sender.isOutgrown();
    }

    @Override
    public void close() {
        sender.close();
    }
}
