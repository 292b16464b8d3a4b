package dev.tailrace.connect;

import dev.tailrace.connect.config.ConnectorSettings;
import dev.tailrace.connect.record.Messages;
import java.util.HashMap;
import java.util.Map;

/** A connector with only the required keys, and those that a test adds. */
public final class LeastSettings {
    private LeastSettings() {}

    /** @param more each as {@code KEY=VALUE} */
    public static Messages messages(String... more) {
        Map<String, String> all = new HashMap<>(Map.of(
                "name", "test",
                "source.hosts", "db1",
                "source.user", "cdc",
                "topic.prefix", "tailrace",
                "checkpoint.kafka.bootstrap.servers", "kafka:9092"));
        for (String setting : more) {
            String[] pair = setting.split("=", 2);
            all.put(pair[0], pair[1]);
        }
        return new ConnectorSettings(all).messages();
    }
}
