package dev.tailrace.sink.kafka;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.sink.kafka.cluster.Cluster;
import dev.tailrace.sink.kafka.topic.Router;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Delivers at least once, with no transactions: a batch is durable when the brokers have its records. */
final class PlainCommitter implements Committer {
    private final KafkaSettings settings;
    private final Cluster cluster;
    private final Router router;
    private final RejectedEvents rejected;
    private @Nullable RecordSender sender;

    PlainCommitter(KafkaSettings settings, Cluster cluster) {
        this.settings = settings;
        this.cluster = cluster;
        this.router = new Router(settings.topics(), Map.of());
        this.rejected = new RejectedEvents(settings.deadLetters());
    }

    @Override
    public void check() {
        rejected.check();
        cluster.check();
    }

    @Override
    public void send(Batch batch) {
        attempt(open -> open.send(batch.events(), rejected));
    }

    @Override
    public void commit(Runnable whenDurable) {
        attempt(open -> open.flush(List.of()).forEach(rejected::leaveOutOrThrow));
        rejected.forget();
        if (sender != null && sender.isOutgrown()) {
            disconnect();
        }
    }

    @Override
    public void close() {
        disconnect();
        cluster.close();
    }

    private void attempt(Consumer<RecordSender> work) {
        try {
            if (sender == null) {
                sender = new RecordSender(cluster, cluster.newProducer(), router, settings, topics -> {});
            }
            work.accept(sender);
        } catch (KafkaException | TailraceException e) {
            disconnect();
            throw cluster.explain(e);
        }
    }

    private void disconnect() {
        if (sender != null) {
            sender.close();
            sender = null;
        }
    }
}
