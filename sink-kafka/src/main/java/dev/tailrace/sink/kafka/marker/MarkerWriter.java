package dev.tailrace.sink.kafka.marker;

import dev.tailrace.sink.kafka.cluster.BrokerConnection;
import dev.tailrace.sink.kafka.cluster.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AddPartitionsToTxnRequest;
import org.apache.kafka.common.requests.EndTxnRequest;

/**
 * Has the coordinator write markers, through a transaction that has partitions and no records. Kafka's producer cannot
 * make one, and its admin client can only abort, with rights over the whole cluster. These requests need no more rights
 * than a commit does.
 */
final class MarkerWriter implements AutoCloseable {
    private static final Duration RETRY = Duration.ofMillis(20);

    private final String transactionalId;
    private final long producerId;
    private final short epoch;
    private final Duration timeout;
    private final BrokerConnection coordinator;

    /** @param current must be known not to be that of a producer that writes records, whose transaction this would end */
    MarkerWriter(Cluster cluster, String transactionalId, TransactionDescription current) {
        this.transactionalId = transactionalId;
        this.producerId = current.producerId();
        this.epoch = (short) current.producerEpoch();
        this.timeout = cluster.timeout();
        this.coordinator = cluster.connectTo(current.coordinatorId());
    }

    void begin(Set<TopicPartition> partitions) {
        send(AddPartitionsToTxnRequest.Builder.forClient(transactionalId, producerId, epoch, List.copyOf(partitions)));
    }

    void end(boolean commit) {
        EndTxnRequestData request = new EndTxnRequestData()
                .setTransactionalId(transactionalId)
                .setProducerId(producerId)
                .setProducerEpoch(epoch)
                .setCommitted(commit);
        send(new EndTxnRequest.Builder(request, /* isTransactionV2Enabled= */ false));
    }

    @Override
    public void close() {
        coordinator.close();
    }

    private void send(AbstractRequest.Builder<?> request) {
        for (long start = System.nanoTime(); ; Cluster.pause(RETRY)) {
            Errors error = coordinator.exchange(request).errorCounts().keySet().stream()
                    .filter(each -> each != Errors.NONE && each != Errors.OPERATION_NOT_ATTEMPTED)
                    .findFirst()
                    .orElse(Errors.NONE);
            if (error == Errors.NONE) {
                return;
            }
            boolean soonOver = error.exception() instanceof RetriableException && error != Errors.NOT_COORDINATOR;
            if (!soonOver || System.nanoTime() - start > timeout.toNanos()) {
                throw error.exception();
            }
        }
    }
}
