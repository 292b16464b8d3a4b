package dev.tailrace.sink.kafka.marker;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.sink.kafka.cluster.Cluster;
import dev.tailrace.sink.kafka.state.Lease;
import dev.tailrace.sink.kafka.state.Notes;
import dev.tailrace.sink.kafka.state.Progress;
import dev.tailrace.sink.kafka.state.Progress.Stage;
import dev.tailrace.sink.kafka.state.StateRecords;
import dev.tailrace.sink.kafka.state.StateTopic;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the last transaction wherever it hangs, as it has ended elsewhere. Each step is noted in the state topic, so another
 * process can go on after a crash at any of them.
 *
 * <p>A transaction that never wrote its stamp was aborted. One that did was committed if the stamp can be read. If the state
 * topic itself hangs, only the coordinator knows, and it forgets when the next producer starts: so it is asked before that.
 * Without its word the transaction is aborted, and the sink stops, since going on could repeat records.
 */
public final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    private final Cluster cluster;
    private final String transactionalId;
    private final StateTopic state;
    private final Lease lease;
    private final MarkerCheck markers;

    public Recovery(Cluster cluster, String transactionalId, StateTopic state, Lease lease) {
        this.cluster = cluster;
        this.transactionalId = transactionalId;
        this.state = state;
        this.lease = lease;
        this.markers = new MarkerCheck(cluster, transactionalId);
    }

    /** Notes what the coordinator knows, and finishes a repair that fencing would abort. */
    public void beforeFencing() {
        Progress progress = state.notes().progress();
        if (progress.isOver()) {
            return;
        }
        Optional<TransactionDescription> last = markers.lastTransaction();
        // If a live process has gone on meanwhile, the answer may be about another transaction.
        if (last.isEmpty() || !state.notes().progress().equals(progress)) {
            return;
        }
        TransactionState answer = last.get().state();
        if (progress.stage() == Stage.MARKING && answer == TransactionState.ONGOING) {
            try (MarkerWriter writer = new MarkerWriter(cluster, transactionalId, last.get())) {
                writer.end(true);
            }
            state.note(progress.at(Stage.COMMITTED));
        } else if (progress.stage() == Stage.MARKING && answer == TransactionState.COMPLETE_ABORT) {
            state.note(progress.at(Stage.LOST));
        } else if (answer == TransactionState.COMPLETE_COMMIT) {
            state.note(progress.at(Stage.COMMITTED));
        } else if (progress.stage() == Stage.STAMPED && answer == TransactionState.COMPLETE_ABORT) {
            state.note(progress.at(Stage.ABORTED));
        }
    }

    /**
     * To be called once a new producer has fenced the others.
     *
     * @return whether it wrote markers, which spends that producer's epoch
     */
    public boolean afterFencing() {
        Notes notes = lease.require();
        Progress progress = notes.progress();
        if (progress.stamp().isEmpty() && notes.topics().isEmpty()) {
            return false;
        }
        Set<TopicPartition> unmarked = unmarked(notes);
        if (unmarked.isEmpty()) {
            // Markers have come, and nobody saw the repair commit.
            if (progress.stage() == Stage.MARKING) {
                state.note(progress.at(Stage.LOST));
            }
            return false;
        }
        boolean commit = wasCommitted(progress, unmarked);
        TransactionDescription current = ownEpoch(unmarked);
        long writer = notes.producerId().orElse(current.producerId());
        boolean stranded = writer != current.producerId();
        boolean forgotten = progress.stage() == Stage.STAMPED && unmarked.contains(state.partition());
        if (forgotten || (stranded && commit)) {
            state.note(progress.at(Stage.LOST));
        }
        if (stranded) {
            throw stranded(unmarked, writer);
        }
        mark(unmarked, current, progress, commit);
        // Kafka may have skipped these markers too.
        Set<TopicPartition> left = unmarked(notes);
        if (!left.isEmpty()) {
            throw MarkerCheck.hanging(left);
        }
        LOG.info(
                "event=hanging_transaction_ended id={} outcome={} partitions=\"{}\"",
                transactionalId,
                commit ? "commit" : "abort",
                MarkerCheck.names(unmarked));
        return true;
    }

    /** Reads the checkpoint, and lets the next transaction begin. */
    public Recovered finish() {
        StateRecords stored = state.read();
        Progress progress = lease.require().progress();
        boolean lost = progress.stage() == Stage.LOST;
        if (progress.stage() != Stage.SETTLED) {
            state.noteOver(lost ? progress : progress.at(Stage.SETTLED), stored.stamp());
        }
        return new Recovered(stored, lost);
    }

    private Set<TopicPartition> unmarked(Notes notes) {
        Set<String> topics = notes.topics();
        topics.add(state.partition().topic());
        return markers.before(markers.endsOf(topics), notes.producerId());
    }

    private boolean wasCommitted(Progress progress, Set<TopicPartition> unmarked) {
        return switch (progress.stage()) {
            case SETTLED, LOST -> false;
            case COMMITTED, MARKING -> true;
            case STAMPED, ABORTED ->
                !unmarked.contains(state.partition()) && state.read().stamp().equals(progress.stamp());
        };
    }

    private TransactionDescription ownEpoch(Set<TopicPartition> partitions) {
        TransactionDescription current = markers.lastTransaction()
                .orElseThrow(() -> new TransientException("A transaction is open on " + MarkerCheck.names(partitions)
                                + ", and these brokers cannot say whose. The sink waits until it has ended.")
                        .summarised("A transaction hangs in Kafka."));
        // A later process claims before it fences, so this shows that the epoch is ours.
        lease.require();
        return current;
    }

    private static TailraceException stranded(Set<TopicPartition> partitions, long producerId) {
        return new TransientException(
                        "A transaction is open on " + MarkerCheck.names(partitions) + ". If its producer id is "
                                + producerId
                                + ", it is this sink's, which cannot end it because Kafka has replaced that id."
                                + " Abort it with kafka-transactions.sh. The sink then says whether changes must be sent again.")
                .summarised("A transaction hangs in Kafka.");
    }

    private void mark(
            Set<TopicPartition> partitions, TransactionDescription current, Progress progress, boolean commit) {
        try (MarkerWriter writer = new MarkerWriter(cluster, transactionalId, current)) {
            if (commit) {
                state.note(progress.at(Stage.MARKING));
            }
            writer.begin(partitions);
            writer.end(commit);
            if (commit) {
                state.note(progress.at(Stage.COMMITTED));
            }
        }
    }
}
