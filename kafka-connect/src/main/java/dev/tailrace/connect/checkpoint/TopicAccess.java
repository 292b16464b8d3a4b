package dev.tailrace.connect.checkpoint;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/**
 * Where a connector's checkpoint is.
 *
 * @param clients settings for the producer, the consumer and the admin client, which may hold secrets
 */
public record TopicAccess(String topic, String connector, Map<String, Object> clients) {
    public TopicAccess {
        clients = Map.copyOf(clients);
    }

    public Admin admin() {
        return Admin.create(clientSettings(Map.of("default.api.timeout.ms", 30_000), Map.of()));
    }

    /** The user's settings, over some defaults and under some that must hold. */
    Map<String, Object> clientSettings(Map<String, Object> defaults, Map<String, Object> fixed) {
        Map<String, Object> settings = new HashMap<>(defaults);
        settings.putAll(clients);
        settings.putAll(fixed);
        return settings;
    }

    @Override
    public String toString() {
        return topic;
    }
}
