package dev.tailrace.launcher.init;

import java.util.Locale;

/** The sinks that {@code init} offers. */
public enum SinkKind {
    STDOUT("out", "Print each change as a line of JSON", "delivery.md"),
    POSTGRES("mirror", "Keep a live copy of the tables in PostgreSQL", "sql-mirror.md"),
    MYSQL("mirror", "Keep a live copy of the tables in MySQL or MariaDB", "sql-mirror.md"),
    KAFKA("events", "Write each table's changes to a Kafka topic", "kafka.md"),
    HTTP("hook", "Post changes to a webhook", "http.md"),
    PROXYSQL("feed", "Tell ProxySQL which GTIDs can be read, for causal reads", "proxysql.md");

    private final String sinkName;
    private final String purpose;
    private final String page;

    SinkKind(String sinkName, String purpose, String page) {
        this.sinkName = sinkName;
        this.purpose = purpose;
        this.page = page;
    }

    String type() {
        return name().toLowerCase(Locale.ROOT);
    }

    String sinkName() {
        return sinkName;
    }

    String purpose() {
        return purpose;
    }

    String page() {
        return page;
    }
}
