package dev.tailrace.sink.tarantool.link;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.time.Duration;

/**
 * A Tarantool instance and the account to use there.
 *
 * @param timeout for connecting, and for each answer
 */
public record TarantoolServer(String host, int port, String user, String password, Duration timeout) {
    public static final int DEFAULT_PORT = 3301;
    public static final String GUEST = "guest";
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

    /** Leaves out the password. */
    @Override
    public String toString() {
        return "Tarantool at " + host + ":" + port;
    }

    /** The failure that one of Tarantool's error codes stands for. */
    public TailraceException failure(int code, String message) {
        String text = this + ": " + message + (message.endsWith(".") ? "" : ".");
        return switch (code) {
            // Out of memory, read-only, a failed write to the log, a transaction rolled back with another, loading.
            case 2, 7, 40, 97, 116 -> new TransientException(text);
            case 42 ->
                new TailraceException(text + " The user needs to execute on the universe, to read and write the mapped"
                        + " spaces and the position space, and to create that one if it is missing. This grants it all:"
                        + " box.schema.user.grant('" + user.replaceAll("['\\\\]", "\\\\$0")
                        + "', 'read,write,execute,create', 'universe', nil, {if_not_exists = true})");
            case 45, 47 -> new TailraceException(text + " Check the sink's user and password.");
            case 110 -> new TailraceException(text + " Raise memtx_max_tuple_size, or map fewer columns.");
            default -> new TailraceException(text);
        };
    }
}
