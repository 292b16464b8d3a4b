package dev.tailrace.sink.http;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.message.MessageSupport;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.jspecify.annotations.Nullable;

/**
 * A kept-alive HTTP/1.1 connection, made when it is needed, for one thread at a time. HttpCore's bare connection never
 * repeats a request or follows a redirect, and costs a fraction of the CPU time of the JDK's two clients.
 */
final class Connection implements AutoCloseable {

    /** Asking whether the receiver has hung up takes a millisecond, so a busy connection is not asked. */
    private static final long TRUSTED_IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Routers and balancers forget an idle connection without telling either end. */
    private static final long LONGEST_IDLE_NANOS = TimeUnit.SECONDS.toNanos(50);

    private static final int LONGEST_DRAINED_BODY = 1 << 20;

    /** Whose answer came. */
    enum Match {
        /** The first on its connection, so that of the request. */
        CERTAIN,
        /** That of the request, unless a surplus turns up later. */
        PRESUMED,
        /** A surplus followed, so it may be an earlier request's. */
        AMBIGUOUS
    }

    record Outcome(Answer answer, Match match) {}

    private final Endpoint endpoint;
    private final KeepAlive keepAlive;
    private final ScheduledExecutorService timer;

    private Socket socket = new Socket();
    private @Nullable SurplusAwareConnection http;
    private long answers;
    private long idleSince;

    Connection(Endpoint endpoint, KeepAlive keepAlive, ScheduledExecutorService timer) {
        this.keepAlive = keepAlive;
        this.endpoint = endpoint;
        this.timer = timer;
    }

    /**
     * Closes a connection that should carry no more requests.
     *
     * @return whether bytes had come that no request awaited
     */
    boolean closeIfUnfit() {
        if (http == null) {
            return false;
        }
        boolean stale = isStale(http);
        boolean surplus = http.hasSurplus();
        if (surplus) {
            keepAlive.distrust();
        }
        if (stale || socket.isClosed() || !keepAlive.isTrusted()) {
            close();
        }
        return surplus;
    }

    /** Connects, with the TLS handshake if there is one, unless that is done. */
    SurplusAwareConnection open() {
        try {
            if (http == null) {
                close();
                http = connect();
            }
            return http;
        } catch (IOException e) {
            close();
            throw LinkFailures.explain(e, endpoint);
        } catch (TailraceException e) {
            close();
            throw e;
        }
    }

    /** @throws TransientException if no answer came and sending it again may help */
    Outcome exchange(ClassicHttpRequest request) {
        SurplusAwareConnection open = open();
        try (Deadline deadline = new Deadline(endpoint.timeout())) {
            try {
                return exchange(open, request);
            } catch (IOException | HttpException e) {
                if (e instanceof HttpException && answers > 0) {
                    keepAlive.distrust(); // Most likely the rest of an answer that was longer than it said.
                }
                close();
                throw deadline.passed.get() ? deadline.failure() : LinkFailures.explain(e, endpoint);
            }
        }
    }

    @Override
    public void close() {
        http = null;
        close(socket);
    }

    private Outcome exchange(SurplusAwareConnection open, ClassicHttpRequest request)
            throws IOException, HttpException {
        boolean sent = send(open, request);
        ClassicHttpResponse response = open.receiveAnswer();
        Answer answer = Answer.of(response);
        boolean accepted = answer.meaning() == Answer.Meaning.ACCEPTED;
        if (!sent && accepted) {
            throw new IOException("The body was not read.");
        }
        boolean first = ++answers == 1;
        boolean drained = sent
                && (keepAlive.isTrusted() || !first)
                && DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, HttpCoreContext.create())
                && drain(open, response);
        // A refusal may be that of the request before, which would be lost. Only the connection's end rules that out.
        boolean last = !accepted && !first;
        boolean surplus = drained && (last ? open.endsWithSurplus() : open.hasSurplus());
        if (surplus) {
            keepAlive.distrust();
        }
        if (!drained || last || surplus) {
            close();
        }
        idleSince = System.nanoTime();
        return new Outcome(answer, first ? Match.CERTAIN : surplus ? Match.AMBIGUOUS : Match.PRESUMED);
    }

    /** A receiver may refuse a request and hang up without reading it. Its answer can still be read. */
    private static boolean send(SurplusAwareConnection open, ClassicHttpRequest request) throws HttpException {
        try {
            open.sendRequestHeader(request);
            open.sendRequestEntity(request);
            open.flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether the answer was read to its end. Its status stands either way. */
    private boolean drain(SurplusAwareConnection open, ClassicHttpResponse response) {
        if (!MessageSupport.canResponseHaveBody(response)) {
            return true;
        }
        try {
            open.receiveResponseEntity(response);
            return response.getEntity().getContent().readNBytes(LONGEST_DRAINED_BODY).length < LONGEST_DRAINED_BODY;
        } catch (IOException | HttpException e) {
            if (socket.isClosed()) {
                keepAlive.distrust(); // Time ran out on a body that was shorter than it said, as it would for each
                // request.
            }
            return false;
        }
    }

    /** A new connection is asked once however busy, which also gives a second answer a moment to arrive. */
    private boolean isStale(SurplusAwareConnection open) {
        long idle = System.nanoTime() - idleSince;
        try {
            return idle > LONGEST_IDLE_NANOS || ((idle > TRUSTED_IDLE_NANOS || answers == 1) && open.isStale());
        } catch (IOException e) {
            return true;
        }
    }

    private SurplusAwareConnection connect() throws IOException {
        connectSocket(InetAddress.getAllByName(endpoint.firstHop().host()));
        TlsFiles tls = endpoint.tls();
        if (tls != null && endpoint.proxy() != null) {
            openTunnel(endpoint.proxy());
        }
        SurplusAwareConnection connected = new SurplusAwareConnection(socket, tls == null ? socket : handshake(tls));
        answers = 0;
        idleSince = System.nanoTime();
        return connected;
    }

    private void connectSocket(InetAddress[] addresses) throws IOException {
        for (int i = 0; ; i++) {
            socket = new Socket();
            try {
                socket.setTcpNoDelay(true);
                socket.connect(
                        new InetSocketAddress(addresses[i], endpoint.firstHop().port()),
                        (int) endpoint.connectTimeout().toMillis());
                return;
            } catch (IOException e) {
                close(socket);
                if (i == addresses.length - 1) {
                    throw LinkFailures.cannotConnect(e, endpoint);
                }
            }
        }
    }

    private Socket handshake(TlsFiles tls) {
        try (Deadline deadline = new Deadline(endpoint.connectTimeout())) {
            try {
                return tls.secure(socket, endpoint.url().host(), endpoint.url().port());
            } catch (IOException e) {
                throw deadline.passed.get() ? deadline.failure() : LinkFailures.explainTls(e, endpoint);
            }
        }
    }

    private void openTunnel(Url proxy) {
        try (Deadline deadline = new Deadline(endpoint.connectTimeout())) {
            try {
                Tunnel.open(socket, proxy, endpoint.url());
            } catch (IOException | HttpException e) {
                throw deadline.passed.get() ? deadline.failure() : LinkFailures.explain(e, endpoint);
            }
        }
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is of no more use either way.
        }
    }

    /** Closes the socket when time is up. A socket's own timeout covers neither writes nor an answer that trickles. */
    private final class Deadline implements AutoCloseable {
        private final AtomicBoolean passed = new AtomicBoolean();
        private final Duration limit;
        private final Future<?> alarm;

        Deadline(Duration limit) {
            Socket watched = socket;
            Runnable expire = () -> {
                passed.set(true);
                Connection.close(watched);
            };
            this.limit = limit;
            this.alarm = timer.schedule(expire, limit.toMillis(), TimeUnit.MILLISECONDS);
        }

        TailraceException failure() {
            return new TransientException(endpoint + " did not answer within " + limit.toMillis() + " ms.")
                    .summarised("No answer came in time.");
        }

        @Override
        public void close() {
            alarm.cancel(false);
        }
    }
}
