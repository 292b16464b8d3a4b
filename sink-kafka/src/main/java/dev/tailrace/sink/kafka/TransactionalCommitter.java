package dev.tailrace.sink.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.BatchId;
import dev.tailrace.sink.kafka.cluster.ClientErrors;
import dev.tailrace.sink.kafka.cluster.Cluster;
import dev.tailrace.sink.kafka.state.StateRecords;
import dev.tailrace.sink.kafka.state.StateTopic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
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
 *
 * <p>A new session fences every other producer with this id, and Kafka reports a transaction that timed out just as it
 * reports fencing. So a process writes a claim before its first session, and starts another only while its claim is
 * the latest. It looks again afterwards: if it has fenced a newer process in between, it stops, and that one recovers.
 */
final class TransactionalCommitter implements Committer {
    private final KafkaSettings settings;
    private final Cluster cluster;
    private final StateTopic state;
    private final RejectedEvents rejected;
    private final String process = UUID.randomUUID().toString();
    private final List<Batch> open = new ArrayList<>();
    private @Nullable FencedProducer session;
    private boolean claimed;
    private long attempts;
    private String stamp = "";

    // A commit that was asked for and not confirmed; then its batches, if it turned out to have happened.
    private @Nullable Attempt unconfirmed;
    private final Set<BatchId> committed = new HashSet<>();

    private record Attempt(String stamp, List<Batch> batches) {}

    TransactionalCommitter(KafkaSettings settings, Cluster cluster) {
        this.settings = settings;
        this.cluster = cluster;
        this.state = new StateTopic(cluster, settings.stateTopic(), settings.transactionalId());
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
            if (!claimed) {
                state.claim(process);
                claimed = true;
            } else {
                requireClaim(state.latestClaim());
            }
            StateRecords stored = connect();
            stamp = stored.stamp();
            return stored.checkpoint();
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
    public void commit() {
        if (open.isEmpty()) {
            return;
        }
        Attempt attempt = new Attempt(process + "/" + attempts++, List.copyOf(open));
        unconfirmed = attempt;
        try {
            requireNonNull(session).commit(attempt.batches, attempt.stamp, rejected);
        } catch (KafkaException | TailraceException e) {
            throw failed(e);
        }
        stamp = attempt.stamp;
        unconfirmed = null;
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
        cluster.close();
    }

    private void recover() {
        requireClaim(state.latestClaim());
        String stored = connect().stamp();
        if (unconfirmed != null && stored.equals(unconfirmed.stamp)) {
            unconfirmed.batches.forEach(batch -> committed.add(batch.id()));
            stamp = stored;
        } else if (!stored.equals(stamp)) {
            throw new TailraceException("The topic " + settings.stateTopic() + " no longer holds this sink's last"
                    + " commit, so Kafka has lost data. Check the cluster, then start again to resume from the"
                    + " checkpoint that it has.");
        }
        unconfirmed = null;
    }

    private StateRecords connect() {
        Producer<byte[], byte[]> producer = cluster.newProducer(settings.transactionalId());
        try {
            StateRecords stored = state.read();
            requireClaim(stored.claim());
            session = new FencedProducer(settings, cluster, producer, state, stored);
            return stored;
        } catch (RuntimeException e) {
            Cluster.close(producer);
            throw e;
        }
    }

    private void requireClaim(String latest) {
        if (latest.isEmpty()) {
            throw new TailraceException("The topic " + settings.stateTopic() + " has lost this sink's checkpoint."
                    + " Choose where to resume with 'tailrace checkpoint set'.");
        } else if (!latest.equals(process)) {
            throw new TailraceException("Another process has taken over the transactional id "
                            + settings.transactionalId()
                            + ", so this one is fenced and stops. Starting it again would fence"
                            + " the other. If the two follow different sources, give each its own server-name.")
                    .summarised("Another process has taken over.");
        }
    }

    private TailraceException failed(RuntimeException failure) {
        disconnect();
        open.clear();
        if (ClientErrors.has(failure, ApplicationRecoverableException.class)
                || ClientErrors.has(failure, InvalidTxnStateException.class)) {
            requireClaim(state.latestClaim());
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
