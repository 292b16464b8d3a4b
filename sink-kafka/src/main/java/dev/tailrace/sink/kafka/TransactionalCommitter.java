package dev.tailrace.sink.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.BatchId;
import dev.tailrace.sink.kafka.cluster.ClientErrors;
import dev.tailrace.sink.kafka.cluster.Cluster;
import dev.tailrace.sink.kafka.marker.Recovered;
import dev.tailrace.sink.kafka.marker.Recovery;
import dev.tailrace.sink.kafka.state.Lease;
import dev.tailrace.sink.kafka.state.StateTopic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.jspecify.annotations.Nullable;

/**
 * Delivers exactly once: records, checkpoint entries and a new stamp commit in one Kafka transaction.
 *
 * <p>Any failure ends the {@link FencedProducer}. The next one makes Kafka settle what was open, and the stored stamp then
 * tells whether the last commit happened.
 */
final class TransactionalCommitter implements Committer {
    private final KafkaSettings settings;
    private final Cluster cluster;
    private final StateTopic state;
    private final RejectedEvents rejected;
    private final Lease lease;
    private final Recovery recovery;
    private final List<Batch> open = new ArrayList<>();
    private @Nullable FencedProducer session;
    private long attempts;
    private String stamp = "";

    // A commit that was asked for and not confirmed; then its batches, which a later failure may bring again.
    private @Nullable Attempt unconfirmed;
    private final Set<BatchId> committed = new HashSet<>();

    private record Attempt(String stamp, List<Batch> batches) {}

    TransactionalCommitter(KafkaSettings settings, Cluster cluster) {
        this.settings = settings;
        this.cluster = cluster;
        this.state = new StateTopic(cluster, settings.stateTopic(), settings.transactionalId());
        this.lease = new Lease(state, settings.standby());
        this.recovery = new Recovery(cluster, settings.transactionalId(), state, lease);
        this.rejected = new RejectedEvents(settings.deadLetters());
    }

    @Override
    public void check() {
        rejected.check();
        state.check();
    }

    Checkpoint storedCheckpoint() {
        return state.peek().checkpoint();
    }

    Checkpoint takeOver() {
        try {
            lease.take();
            Recovered recovered = connect();
            lease.startWriting();
            stamp = recovered.stored().stamp();
            return recovered;
        } catch (KafkaException | TailraceException e) {
            throw failed(e);
        }
    }

    @Override
    public void send(Batch batch) {
        try {
            if (session == null) {
                recover();
            }
            if (!committed.contains(batch.id())) {
                open.add(batch);
                requireNonNull(session).send(batch, rejected);
            }
        } catch (KafkaException | TailraceException e) {
            throw failed(e);
        }
    }

    @Override
    public void commit(Runnable whenDurable) {
        if (open.isEmpty()) {
            return;
        }
        Attempt attempt = new Attempt(lease.process() + "/" + attempts++, List.copyOf(open));
        unconfirmed = attempt;
        try {
            requireNonNull(session).commit(attempt.batches, attempt.stamp, rejected);
            confirm(attempt);
            whenDurable.run();
            session.settle(attempt.stamp);
        } catch (KafkaException | TailraceException e) {
            throw failed(e);
        }
        open.clear();
        committed.clear();
        rejected.forget();
        if (session.isOutgrown()) {
            disconnect();
        }
    }

    @Override
    public void close() {
        disconnect();
        lease.close();
        state.close();
        cluster.close();
    }

    private void confirm(Attempt attempt) {
        attempt.batches.forEach(batch -> committed.add(batch.id()));
        stamp = attempt.stamp;
        unconfirmed = null;
    }

    private void recover() {
        lease.require();
        Recovered recovered = connect();
        recovered.requireWhole();
        String stored = recovered.stored().stamp();
        if (unconfirmed != null && stored.equals(unconfirmed.stamp)) {
            confirm(unconfirmed);
        } else if (!stored.equals(stamp)) {
            throw new TailraceException("The topic " + settings.stateTopic() + " no longer holds this sink's last"
                    + " commit, so Kafka has lost data. Check the cluster, then start again to resume from the"
                    + " checkpoint that it has.");
        }
        unconfirmed = null;
    }

    private Recovered connect() {
        recovery.beforeFencing();
        Producer<byte[], byte[]> producer = cluster.newProducer(settings.transactionalId());
        try {
            if (recovery.afterFencing()) {
                Cluster.close(producer);
                lease.require();
                producer = cluster.newProducer(settings.transactionalId());
            }
            Recovered recovered = recovery.finish();
            session = new FencedProducer(settings, cluster, producer, state, recovered.stored());
            return recovered;
        } catch (RuntimeException e) {
            Cluster.close(producer);
            throw e;
        }
    }

    private TailraceException failed(RuntimeException failure) {
        disconnect();
        open.clear();
        if (ClientErrors.has(failure, ApplicationRecoverableException.class)
                || ClientErrors.has(failure, InvalidTxnStateException.class)) {
            lease.require();
            return new TransientException(
                    "Kafka has aborted the open transaction, as it does after transaction.timeout.ms.", failure);
        }
        return cluster.explain(failure);
    }

    private void disconnect() {
        if (session != null) {
            session.close();
            session = null;
        }
    }
}
