package dev.tailrace.sink.http;

import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether a sink's connections may carry one request after another. HTTP/1.1 matches answers to requests only by their
 * order, so that ends for all lanes once the receiver is seen to lose count. The first answer on a connection is
 * always the first request's.
 *
 * <p>Unread bytes are looked for after each answer, before each request and before each checkpoint. Requests whose
 * answers they make ambiguous are sent again, with the same ids. After a refusal on a reused connection, that is ended to
 * see that nothing follows. A refusal is still missed if a second answer was taken for its request, and it comes after the
 * run has ended, or together with {@code Connection: close}.
 */
final class KeepAlive {
    private static final Logger LOG = LoggerFactory.getLogger(KeepAlive.class);

    private final String sink;
    private final AtomicBoolean trusted = new AtomicBoolean(true);

    KeepAlive(String sink) {
        this.sink = sink;
    }

    boolean isTrusted() {
        return trusted.get();
    }

    void distrust() {
        if (trusted.getAndSet(false)) {
            LOG.warn(
                    "event=keep_alive_off sink={} note=\"The receiver answered twice, or an answer's length was wrong."
                            + " Each request now gets a connection of its own.\"",
                    sink);
        }
    }
}
