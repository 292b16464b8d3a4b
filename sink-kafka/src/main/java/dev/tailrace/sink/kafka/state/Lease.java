package dev.tailrace.sink.kafka.state;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.StandbyException;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.sink.kafka.cluster.Cluster;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides which process writes. Kafka's fencing is what keeps two from writing at once, so a wrong guess here costs only a restart.
 *
 * <p>A new producer fences every other with its id, and Kafka reports a transaction that timed out just as it reports
 * fencing. So a process writes a claim before its first producer, and starts another only while its claim is the latest. It
 * looks again afterwards: if it has fenced a newer process in between, it stops, and that one recovers.
 *
 * <p>A standby claims only once the holder has stopped, or has sent no heartbeat for a while. Any process waits like that for
 * a holder that has fenced a running one: it is most likely that one, restarted by its supervisor.
 */
public final class Lease implements AutoCloseable {
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);
    private static final Duration SILENCE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(250);

    /** The most that one look counts for. A slow answer may mean that the holder could not reach Kafka either. */
    private static final Duration LONGEST_LOOK = Duration.ofSeconds(1);

    private final StateTopic state;
    private final String process = UUID.randomUUID().toString();
    private @Nullable ScheduledExecutorService heartbeats;
    private boolean standby;
    private boolean claimed;
    private boolean writing;

    public Lease(StateTopic state, boolean standby) {
        this.state = state;
        this.standby = standby;
    }

    public String process() {
        return process;
    }

    /** @throws StandbyException if this process is to wait for another, which has just been seen to run */
    @SuppressWarnings("FutureReturnValueIgnored") // A heartbeat throws nothing.
    public void take() {
        if (claimed) {
            require();
            return;
        }
        if (!state.createIfMissing()) {
            Notes notes = state.notes();
            if ((standby || notes.holderHasDisplaced()) && !notes.claim().equals(process)) {
                awaitVacancy(notes);
            }
        }
        state.claim(process);
        claimed = true;
        heartbeats = Executors.newSingleThreadScheduledExecutor(Daemons.named("tailrace-kafka-heartbeat"));
        String alive = process + " " + LocalProcess.place();
        state.mention(Notes.ALIVE, alive);
        heartbeats.scheduleWithFixedDelay(
                () -> state.mention(Notes.ALIVE, alive),
                HEARTBEAT.toMillis(),
                HEARTBEAT.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** From now on the engine reads from this process's checkpoint, so it cannot go back to waiting. */
    public void startWriting() {
        writing = true;
    }

    /** Throws unless this process's claim is the latest. */
    public Notes require() {
        Notes notes = state.notes();
        if (notes.claim().equals(process)) {
            return notes;
        }
        stopHeartbeats();
        if (notes.claim().isEmpty()) {
            throw new TailraceException("The topic " + state.partition().topic() + " has lost this sink's checkpoint."
                    + " Choose where to resume with 'tailrace checkpoint set'.");
        } else if (standby && !writing) {
            claimed = false;
            throw standingBy();
        }
        if (writing) {
            state.mention(Notes.DISPLACER, notes.claim());
        }
        throw new TailraceException("Another process has taken over the transactional id " + state.id()
                        + ", so this one is fenced and stops. If it is started again, it waits until the other has"
                        + " gone. If the two follow different sources, give each its own server-name.")
                .summarised("Another process has taken over.");
    }

    @Override
    public void close() {
        if (heartbeats != null) {
            stopHeartbeats();
            state.mention(Notes.RELEASED, process);
        }
    }

    private void awaitVacancy(Notes first) {
        long signs = first.signsOfLife();
        long silentNanos = 0;
        for (Notes notes = first;
                !notes.isVacant() && !LocalProcess.hasEnded(notes.place()) && silentNanos < SILENCE.toNanos(); ) {
            if (notes.signsOfLife() != signs) {
                throw standingBy();
            }
            long start = System.nanoTime();
            Cluster.pause(POLL);
            notes = state.notes();
            long looked = Math.min(System.nanoTime() - start, LONGEST_LOOK.toNanos());
            silentNanos = notes.signsOfLife() == signs ? silentNanos + looked : 0;
        }
    }

    private void stopHeartbeats() {
        if (heartbeats != null) {
            heartbeats.shutdown();
            heartbeats = null;
        }
    }

    /** One that has waited goes on as a standby, or it would fence the holder's successor. */
    private StandbyException standingBy() {
        standby = true;
        return new StandbyException("Another process is writing to Kafka. This one takes over when that has gone.");
    }
}
