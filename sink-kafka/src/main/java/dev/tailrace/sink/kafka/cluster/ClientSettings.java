package dev.tailrace.sink.kafka.cluster;

import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The settings of Kafka's clients: the user's {@code producer} block over our defaults. It may hold secrets. */
public final class ClientSettings {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);
    private static final int LARGE_BATCH = 512 << 10;
    private static final int SMALL_BATCH = 16 << 10;
    private static final int BUFFER_MEMORY = 32 << 20;
    private static final Pattern EVENT_HUBS = Pattern.compile(
            "\\.servicebus\\.(windows\\.net|usgovcloudapi\\.net|chinacloudapi\\.cn):", Pattern.CASE_INSENSITIVE);
    private static final String JAAS = "sasl.jaas.config";

    /** The settings that are not the user's, and why. */
    private static final Map<String, String> RESERVED = Map.of(
            "bootstrap.servers", "Use bootstrap-servers",
            "transactional.id", "Use transactional-id",
            "key.serializer", "Use format",
            "value.serializer", "Use format");

    /** The only values that lose nothing and keep each key in order. */
    private static final Map<String, List<String>> REQUIRED = Map.of(
            "acks", List.of("all", "-1"),
            "enable.idempotence", List.of("true"),
            "partitioner.ignore.keys", List.of("false"),
            "transaction.two.phase.commit.enable", List.of("false"));

    private final String name;
    private final String servers;
    private final Duration timeout;
    private final Map<String, String> given;

    private ClientSettings(String name, String servers, Duration timeout, Map<String, String> given) {
        this.name = name;
        this.servers = servers;
        this.timeout = timeout;
        this.given = given;
    }

    public static ClientSettings from(String name, Settings settings) {
        Duration timeout = settings.duration("timeout").orElse(DEFAULT_TIMEOUT);
        if (timeout.toMillis() < 100 || timeout.toSeconds() > 60) {
            throw settings.invalid("timeout", "must be from 100 ms to 60 s");
        }
        ClientSettings clients =
                new ClientSettings(name, servers(settings), timeout, DottedKeys.read(settings.block("producer")));
        clients.given.forEach((key, value) -> clients.objection(key, value.strip())
                .ifPresent(why -> {
                    throw settings.invalid("producer", "has " + key + ", which " + why);
                }));
        try {
            new ProducerConfig(clients.producer(SMALL_BATCH));
        } catch (ConfigException e) {
            throw settings.invalid("producer", "is refused by Kafka: " + e.getMessage());
        }
        return clients;
    }

    String servers() {
        return servers;
    }

    Duration timeout() {
        return timeout;
    }

    /**
     * Few large requests save both sides' CPU. But each partition's open batch takes its full size from buffer.memory,
     * and once that runs out, every record travels alone. Kafka's incremental allocation would spare us this, but
     * refuses compression.
     */
    int batchSize(int partitions) {
        long memory = number("buffer.memory", given.getOrDefault("buffer.memory", String.valueOf(BUFFER_MEMORY)));
        int suitable = 2L * partitions * LARGE_BATCH <= memory ? LARGE_BATCH : SMALL_BATCH;
        return (int) number("batch.size", given.getOrDefault("batch.size", String.valueOf(suitable)));
    }

    Map<String, Object> producer(int batchSize) {
        Map<String, Object> all = common();
        all.put("key.serializer", ByteArraySerializer.class);
        all.put("value.serializer", ByteArraySerializer.class);
        // Said outright, so that Kafka refuses a setting that conflicts instead of turning this off.
        all.put("enable.idempotence", true);
        all.put("max.block.ms", timeout.toMillis());
        all.put("batch.size", batchSize);
        // Each commit sends what lingers, so this adds no delay.
        all.put("linger.ms", 500);
        all.put("send.buffer.bytes", -1);
        all.put("compression.type", defaultCompression());
        // As large as buffer.memory, which leaves the topic's own limit to decide.
        all.put("max.request.size", BUFFER_MEMORY);
        all.putAll(given);
        all.putIfAbsent("delivery.timeout.ms", deliveryTimeout(all));
        return all;
    }

    /** For the admin client and the consumer, which share the producer's way to the brokers but not its tuning. */
    Map<String, Object> helper() {
        Map<String, Object> all = common();
        Set<String> producerOnly = new HashSet<>(ProducerConfig.configNames());
        producerOnly.removeAll(AdminClientConfig.configNames());
        producerOnly.add("request.timeout.ms");
        given.forEach((key, value) -> {
            if (!producerOnly.contains(key)) {
                all.put(key, value);
            }
        });
        all.put("default.api.timeout.ms", (int) timeout.toMillis());
        return all;
    }

    Map<String, Object> noteProducer() {
        Map<String, Object> all = helper();
        all.put("key.serializer", ByteArraySerializer.class);
        all.put("value.serializer", ByteArraySerializer.class);
        all.put("enable.idempotence", true);
        all.put("max.block.ms", timeout.toMillis());
        all.put("linger.ms", 0);
        all.put("delivery.timeout.ms", deliveryTimeout(all));
        return all;
    }

    boolean reportsMetrics() {
        return given.containsKey("metric.reporters") || given.containsKey("enable.metrics.push");
    }

    void allowOAuthSources() {
        OAuthAllowList.admit(given);
    }

    /** Azure Event Hubs takes no compression, but for gzip in its higher tiers. */
    private String defaultCompression() {
        return EVENT_HUBS.matcher(servers).find() ? "none" : "lz4";
    }

    private Map<String, Object> common() {
        Map<String, Object> all = new HashMap<>();
        all.put("bootstrap.servers", servers);
        all.put("client.id", "tailrace-" + name);
        all.put("request.timeout.ms", (int) timeout.toMillis());
        // Each new topic, and on older brokers each transaction, waits this long once.
        all.put("retry.backoff.ms", 10);
        all.put("metric.reporters", "");
        all.put("enable.metrics.push", false);
        if (given.containsKey("sasl.oauthbearer.token.endpoint.url")) {
            // Kafka would otherwise ignore the endpoint, and make up an unsigned token.
            all.put("sasl.login.callback.handler.class", OAuthBearerLoginCallbackHandler.class);
            if (System.getProperty("java.security.auth.login.config") == null) {
                all.put(JAAS, OAuthBearerLoginModule.class.getName() + " required;");
            }
        }
        return all;
    }

    /** Kafka wants room for one request after lingering. */
    private static int deliveryTimeout(Map<String, Object> all) {
        long request = number("request.timeout.ms", all.get("request.timeout.ms"));
        long linger = number("linger.ms", all.get("linger.ms"));
        return (int) Math.min(Integer.MAX_VALUE, request + linger);
    }

    private static long number(String key, @Nullable Object value) {
        return (Long) ConfigDef.parseType(key, value, ConfigDef.Type.LONG);
    }

    private Optional<String> objection(String key, String value) {
        List<String> required = REQUIRED.get(key);
        if (RESERVED.containsKey(key)) {
            return Optional.of("cannot be set there. " + RESERVED.get(key));
        } else if (required != null && !required.contains(value.toLowerCase(Locale.ROOT))) {
            return Optional.of("must be " + required.get(0) + ", or changes could be lost or reordered");
        } else if (value.equals(RoundRobinPartitioner.class.getName())) {
            return Optional.of("would spread the changes to one key over partitions. Remove it");
        } else if (key.equals(JAAS) && !isJaas(value)) {
            return Optional.of("must be of the form: MODULE required username=\"...\" password=\"...\";");
        } else if (!ProducerConfig.configNames().contains(key) && !namesPlugin()) {
            return Optional.of("is not a setting of Kafka's producer");
        }
        return Optional.empty();
    }

    /** A class of the user's may read any key. */
    private boolean namesPlugin() {
        return given.keySet().stream().anyMatch(key -> key.matches(".*\\.(class|classes|reporters|providers)"));
    }

    /** Kafka's own message would quote parts of the text, and so of the password. */
    private static boolean isJaas(String text) {
        try {
            JaasContext.loadClientContext(Map.of(JAAS, new Password(text)));
            return true;
        } catch (IllegalArgumentException | KafkaException e) {
            return false;
        }
    }

    private static String servers(Settings settings) {
        String servers = String.join(",", settings.texts("bootstrap-servers").orElse(List.of()));
        for (String server : servers.split(",", -1)) {
            if (server.matches(".*[@/].*") || Address.parse(server.strip(), 0).isEmpty()) {
                throw settings.invalid("bootstrap-servers", "must be hosts with ports, such as [\"kafka1:9092\"]");
            }
        }
        return servers;
    }
}
