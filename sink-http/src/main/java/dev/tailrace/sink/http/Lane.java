package dev.tailrace.sink.http;

import dev.tailrace.domain.error.TransientException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hc.core5.http.ClassicHttpRequest;

/**
 * Bodies that go one after the other, over one connection. Each stays until it is settled, so a retry sends it as it
 * was and the receiver never sees a step back, unless its own surplus answers make an acceptance ambiguous.
 */
final class Lane {
    /** A longer body gets a new connection, where its answer is certain, so that its events need not be kept. */
    private static final int LONGEST_PRESUMED = 8 << 20;

    private final Deque<Body> waiting = new ArrayDeque<>();
    private final Connection connection;
    private final Endpoint endpoint;
    private final Requests requests;
    private final BodyLimits limits;
    private final Refusals refusals;
    private final Supplier<Encoder> encoders;
    /** The latest body, if its acceptance may yet prove to have been a second answer to the body before. */
    private List<Entry> presumed = List.of();

    private volatile boolean repeating;

    Lane(
            Connection connection,
            Endpoint endpoint,
            Requests requests,
            BodyLimits limits,
            Refusals refusals,
            Supplier<Encoder> encoders) {
        this.encoders = encoders;
        this.connection = connection;
        this.endpoint = endpoint;
        this.requests = requests;
        this.limits = limits;
        this.refusals = refusals;
    }

    void add(Body body) {
        waiting.add(body);
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Whether a body that counted as accepted waits to be sent again. Any thread may ask. */
    boolean isRepeating() {
        return repeating;
    }

    /** Looks for a surplus that has come since the last answer, and tells whether a body must go again for it. */
    boolean requeueIfAmbiguous() {
        return connection.closeIfUnfit() && repeatPresumed();
    }

    /**
     * Makes one request, unless the answer to the one before turns out to be ambiguous.
     *
     * @throws TransientException if the same one should be made again after a pause
     */
    void sendNext() {
        Body body = waiting.getFirst();
        ClassicHttpRequest request = requests.of(body);
        if (requeueIfAmbiguous()) {
            return;
        }
        if (body.length() > LONGEST_PRESUMED) {
            connection.close();
        }
        Connection.Outcome outcome = connection.exchange(request);
        if (outcome.match() == Connection.Match.AMBIGUOUS) {
            repeatPresumed();
            return;
        }
        presumed = List.of();
        settle(body, outcome.answer());
        if (outcome.match() == Connection.Match.PRESUMED && outcome.answer().meaning() == Answer.Meaning.ACCEPTED) {
            presumed = List.copyOf(body.entries());
        }
        if (waiting.isEmpty()) {
            repeating = false;
        }
    }

    void close() {
        connection.close();
    }

    /** Its batch's buffer may hold another by now, so it is encoded afresh. */
    private boolean repeatPresumed() {
        if (presumed.isEmpty()) {
            return false;
        }
        Encoder encoder = encoders.get();
        waiting.addFirst(encoder.body(presumed.stream()
                .map(entry -> encoder.add(entry.event(), entry.serial()))
                .toList()));
        presumed = List.of();
        repeating = true;
        return true;
    }

    private void settle(Body body, Answer answer) {
        switch (answer.meaning()) {
            case ACCEPTED -> {
                refusals.accepted();
                waiting.remove();
            }
            case TRY_AGAIN ->
                throw new TransientException(endpoint + " answered " + answer.status() + ".")
                        .withLeastDelay(answer.retryAfter())
                        .summarised(answer.summary());
            case TOO_LARGE -> {
                if (body.entries().size() > 1) {
                    limits.refused(body.length());
                }
                narrow(body, answer);
            }
            case CONTENT_REFUSED -> {
                if (!refusals.canSetAside()) {
                    throw refusals.stop(body, answer);
                }
                narrow(body, answer);
            }
            case REQUEST_REFUSED -> throw refusals.stop(body, answer);
        }
    }

    /** Halves a refused body until the event at fault is alone, so that its neighbours still arrive, and in order. */
    private void narrow(Body body, Answer answer) {
        if (body.entries().size() == 1) {
            refusals.setAside(body, answer);
            waiting.remove();
            return;
        }
        List<Body> halves = body.halves();
        waiting.remove();
        waiting.addFirst(halves.get(1));
        waiting.addFirst(halves.get(0));
    }
}
