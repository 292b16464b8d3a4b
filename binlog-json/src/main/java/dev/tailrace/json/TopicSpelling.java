package dev.tailrace.json;

import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How a name becomes part of a Kafka topic's, the same for the sink and for the connector. */
public final class TopicSpelling {
    /** An underscore is escaped only where it would read as an escape, so no two names come out the same. */
    private static final Pattern TO_ESCAPE = Pattern.compile("[^a-zA-Z0-9_-]|_(?=u[0-9a-f]{4})");

    private TopicSpelling() {}

    /** Debezium's topic for the BEGIN and END of transactions. */
    public static String ofTransactions(String server) {
        return server + ".transaction";
    }

    /** Debezium's topic for heartbeats. */
    public static String ofHeartbeats(String server) {
        return "__debezium-heartbeat." + server;
    }

    /** Debezium's way, for a whole name, under which two tables can get the same. It names schemas so too. */
    public static String withUnderscores(String name) {
        return name.replaceAll("[^\\w.-]", "_");
    }

    /** Spells each character that Kafka does not allow, and the dot, as {@code _u} and its UTF-16 code. */
    public static String escape(String name) {
        return TO_ESCAPE
                .matcher(name)
                .replaceAll(match -> match.group()
                        .chars()
                        .mapToObj(unit -> "_u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(Collectors.joining()));
    }
}
