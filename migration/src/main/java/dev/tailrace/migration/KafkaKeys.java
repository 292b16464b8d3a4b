package dev.tailrace.migration;

import dev.tailrace.domain.settings.Address;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The settings of a Kafka producer. How it reaches the brokers is carried over, and its tuning is left to the sink. */
public final class KafkaKeys {
    /** How to reach the brokers. */
    public static final String ACCESS = "security\\.protocol|client\\.dns\\.lookup|sasl\\..*|ssl\\..*";

    /** What is known to be no secret. */
    private static final String PRINTABLE =
            ".*\\.(protocols?|lookup|mechanism|location|type|class|algorithm|suites|provider|service\\.name|scope|ms|seconds|size|memory)";

    private KafkaKeys() {}

    public static void brokers(OldSettings old, String key, Translation to) {
        Object brokers = old.value(key, "KAFKA_BOOTSTRAP_SERVERS")
                .orElse(Variable.lacking("KAFKA_BOOTSTRAP_SERVERS", "the brokers, such as kafka1:9092,kafka2:9092"));
        if (brokers instanceof String text) {
            // Kafka's clients pass over a listener's name, as in PLAINTEXT://kafka:9092.
            List<String> hosts = List.of(text.replaceAll("\\w+://", "").split("\\s*,\\s*"));
            if (hosts.stream()
                    .anyMatch(host ->
                            host.matches(".*[@/].*") || Address.parse(host, 0).isEmpty())) {
                to.fault(key, "It must be hosts with ports, such as kafka1:9092,kafka2:9092.");
            }
            to.sink("bootstrap-servers", hosts, "From " + key + ".");
        } else {
            to.sink("bootstrap-servers", brokers, "");
        }
    }

    /** Carries over those of the keys under the prefix whose rest matches. */
    public static void carry(OldSettings old, String prefix, String regex, Translation to) {
        for (String key : old.take(Pattern.quote(prefix) + "(?=[\\w-]+(\\.[\\w-]+)*$)(" + regex + ")")) {
            String name = key.substring(prefix.length());
            String variable = Variable.nameFor("kafka." + name);
            Optional<?> value = name.matches(PRINTABLE) ? old.value(key, variable) : old.secret(key, variable);
            // An empty value has a meaning, as for ssl.endpoint.identification.algorithm.
            if (value.isPresent() || name.endsWith(".algorithm")) {
                to.sink("producer." + name, value.isPresent() ? value.get() : "", "");
            }
        }
    }

    /** Deals with every key under the prefix. */
    public static void producer(OldSettings old, String prefix, Translation to) {
        carry(old, prefix, ACCESS + "|compression\\.type|max\\.request\\.size|buffer\\.memory", to);
        String quoted = Pattern.quote(prefix);
        for (String key : old.takeGiven(quoted + "(interceptor\\.classes|(key|value)\\.serializer)")) {
            if (!old.text(key).orElseThrow().matches("org\\.apache\\.kafka\\..*\\.(String|ByteArray)Serializer")) {
                to.fault(key, "This class could mask or encrypt records. If it does not, remove the key.");
            }
        }
        old.takeGiven(quoted + "partitioner\\..*")
                .forEach(key -> to.missing(key, "Records are partitioned by their key, with Kafka's own hash."));
        old.take(quoted + ".*").forEach(to::unneeded);
    }

    /** With a sample in place of each placeholder of a template. */
    public static void checkTopic(String key, String topic, Translation to) {
        if (!topic.replaceAll("\\{(database|table|route)}", "x").matches("(?!\\.+$)[\\w.-]{1,200}")) {
            to.fault(key, "It must give a topic's name: up to 200 letters, digits, dots, dashes and underscores.");
        }
    }
}
