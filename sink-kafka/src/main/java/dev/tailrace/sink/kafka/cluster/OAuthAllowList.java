package dev.tailrace.sink.kafka.cluster;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Kafka's OAuth login opens only the URLs and files that two system properties list. That protects a process whose clients
 * are configured by strangers, as in Kafka Connect. Ours are configured by the operator, so what they name is listed. A
 * property that the operator has set is left alone.
 */
final class OAuthAllowList {
    private static final String SETTING = "sasl.oauthbearer.";
    private static final Map<String, List<String>> SETTINGS_BY_PROPERTY = Map.of(
            "org.apache.kafka.sasl.oauthbearer.allowed.urls",
            List.of("token.endpoint.url", "jwks.endpoint.url"),
            "org.apache.kafka.sasl.oauthbearer.allowed.files",
            List.of("assertion.file", "assertion.private.key.file", "assertion.template.file"));

    private static final Map<String, Set<String>> LISTED_BY_US = new HashMap<>();

    private OAuthAllowList() {}

    static synchronized void admit(Map<String, String> producer) {
        SETTINGS_BY_PROPERTY.forEach((property, settings) -> {
            for (String setting : settings) {
                String value = producer.get(SETTING + setting);
                if (value != null && (LISTED_BY_US.containsKey(property) || System.getProperty(property) == null)) {
                    Set<String> listed = LISTED_BY_US.computeIfAbsent(property, first -> new LinkedHashSet<>());
                    listed.add(value.strip());
                    System.setProperty(property, String.join(",", listed));
                }
            }
        });
    }
}
