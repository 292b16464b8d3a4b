package dev.tailrace.it.feed;

import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One connection to a feed. Each line that is read goes through a {@link FeedParser}. */
public final class FeedClient implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;
    private final FeedParser parser;
    private final String stateLine;

    private FeedClient(Socket socket, boolean ranges) throws IOException {
        this.socket = socket;
        socket.setSoTimeout((int) Await.LIMIT.toMillis());
        in = new BufferedInputStream(socket.getInputStream());
        parser = new FeedParser(ranges);
        stateLine = next();
    }

    /** Connects and reads the first line; empty if the port refuses. */
    public static Optional<FeedClient> tryConnect(String host, int port, boolean ranges) {
        return Unchecked.get(() -> {
            try {
                return Optional.of(new FeedClient(new Socket(host, port), ranges));
            } catch (ConnectException refused) {
                return Optional.empty();
            }
        });
    }

    public String stateLine() {
        return stateLine;
    }

    public FeedParser announced() {
        return parser;
    }

    /** Waits for a line. */
    public String next() {
        return read().orElseThrow(() -> new AssertionError("The feed hung up after " + parser.set()));
    }

    /** Reads until exactly what the server has executed by now has been announced, and returns the lines. */
    public List<String> awaitAllOf(Server server) {
        String expected = FeedParser.setOf(server.executedGtids());
        List<String> lines = new ArrayList<>();
        while (!parser.set().equals(expected)) {
            lines.add(next());
        }
        return lines;
    }

    public void awaitHangUp() {
        Optional<String> line;
        do {
            line = read();
        } while (line.isPresent());
    }

    public boolean hasUnreadBytes() {
        return Unchecked.get(in::available) > 0;
    }

    private Optional<String> read() {
        StringBuilder line = new StringBuilder();
        try {
            for (int c = in.read(); c != '\n'; c = in.read()) {
                if (c < 0) {
                    return Optional.empty();
                }
                line.append((char) c);
            }
        } catch (SocketTimeoutException e) {
            throw new AssertionError("The feed fell silent after " + parser.set(), e);
        } catch (IOException reset) {
            return Optional.empty();
        }
        parser.accept(line.toString());
        return Optional.of(line.toString());
    }

    @Override
    public void close() {
        Unchecked.run(socket::close);
    }
}
