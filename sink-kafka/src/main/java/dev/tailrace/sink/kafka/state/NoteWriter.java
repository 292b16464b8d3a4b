package dev.tailrace.sink.kafka.state;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.sink.kafka.cluster.Cluster;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Writes records outside any transaction, in order. Any thread may call it. */
final class NoteWriter implements AutoCloseable {
    private final Cluster cluster;
    private @Nullable Producer<byte[], byte[]> producer;
    private boolean closed;

    NoteWriter(Cluster cluster) {
        this.cluster = cluster;
    }

    /** @return waits until Kafka has them all */
    synchronized Runnable send(List<ProducerRecord<byte[], byte[]>> records) {
        if (closed) {
            throw new TailraceException("The sink is closed."); // A heartbeat can come that late.
        } else if (producer == null) {
            producer = cluster.newNoteProducer();
        }
        try {
            List<Future<RecordMetadata>> sent =
                    records.stream().map(producer::send).toList();
            return () -> await(sent);
        } catch (RuntimeException e) {
            discardProducer();
            throw cluster.explain(e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        discardProducer();
    }

    /** Leaves a moment for what is still on its way. */
    private synchronized void discardProducer() {
        Producer<byte[], byte[]> last = producer;
        producer = null;
        if (last != null) {
            Cluster.close(last);
        }
    }

    private void await(List<Future<RecordMetadata>> sent) {
        try {
            sent.forEach(cluster::await);
        } catch (RuntimeException e) {
            discardProducer(); // Some failures leave a producer useless.
            throw e;
        }
    }
}
