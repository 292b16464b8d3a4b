package dev.tailrace.sink.kafka.cluster;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.security.auth.login.LoginException;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedCompressionTypeException;
import org.apache.kafka.common.errors.UnsupportedForMessageFormatException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Says what a failure of Kafka's means for the operator, and whether it may pass. */
public final class ClientErrors {
    private record Remedy(Class<? extends Throwable> failure, String text) {}

    private static final String NO_COMPRESSION =
            "If the brokers take no compression, as with Azure Event Hubs, set producer.compression.type = none.";

    /** The failures that waiting does not cure, the most particular first. */
    private static final List<Remedy> LASTING = List.of(
            new Remedy(
                    SslAuthenticationException.class,
                    "Check the ssl settings under producer, and the broker's certificate."),
            new Remedy(AuthenticationException.class, "Check the sasl settings under producer."),
            new Remedy(AuthorizationException.class, "Grant the rights that docs/kafka.md lists."),
            new Remedy(
                    InvalidTopicException.class,
                    "Kafka takes '.' and '_' for the same. Choose another name in topics."),
            new Remedy(
                    InvalidRecordException.class,
                    "If the topic is compacted, it takes no record without a key: give the table a primary key, or change cleanup.policy."
                            + " Otherwise see the broker's log."),
            new Remedy(UnsupportedCompressionTypeException.class, NO_COMPRESSION),
            new Remedy(
                    UnsupportedForMessageFormatException.class,
                    NO_COMPRESSION + " If they have no transactions, set delivery = at-least-once."),
            new Remedy(UnsupportedVersionException.class, "Upgrade the brokers, or try delivery = at-least-once."),
            new Remedy(RecordTooLargeException.class, "Raise the topic's max.message.bytes."),
            new Remedy(PolicyViolationException.class, "Correct new-topics, or create the topic yourself."),
            new Remedy(InvalidPartitionsException.class, "Correct new-topics."),
            new Remedy(InvalidConfigurationException.class, "Correct new-topics or producer."));

    private ClientErrors() {}

    public static boolean has(Throwable failure, Class<? extends Throwable> kind) {
        if (failure instanceof RefusedRecordException refused) {
            return refused.wasFor(kind);
        }
        Throwable cause = failure.getCause();
        return kind.isInstance(failure) || (cause != null && has(cause, kind));
    }

    public static TailraceException explain(Throwable failure, String servers) {
        if (failure instanceof TailraceException explained) {
            return explained;
        }
        String text = "Kafka at " + servers + ": " + describe(failure);
        for (Remedy remedy : LASTING) {
            if (has(failure, remedy.failure)) {
                return new TailraceException(text + " " + remedy.text, failure)
                        .summarised("Kafka refused a request. " + remedy.text);
            }
        }
        if (has(failure, TimeoutException.class)) {
            String hint = " Check that the brokers are up, and bootstrap-servers and producer.security.protocol.";
            return new TransientException(text + hint, failure).summarised("Kafka does not answer.");
        }
        return new TransientException(text, failure).summarised("A request to Kafka failed.");
    }

    /** For a client that could not be made. It logs in as it is made, and only an OAuth provider's outage may pass. */
    static TailraceException explainCreation(KafkaException failure) {
        for (Throwable each = failure; each != null; each = each.getCause()) {
            // JAAS keeps the cause only as the text of its stack trace.
            if (each instanceof LoginException
                    && String.valueOf(each.getMessage()).contains("HttpJwtRetriever.retrieve")) {
                String cause = "The OAuth token endpoint gave no token. "
                        + describe(each).replaceAll("[\\w.]+Exception: ", "");
                return cause.contains("will not attempt further retries")
                        ? new TailraceException(cause + " Check the sasl.oauthbearer settings under producer.")
                        : new TransientException(cause).summarised("The OAuth token endpoint gave no token.");
            }
        }
        return new TailraceException(describe(failure) + " Check the settings under producer.", failure);
    }

    /** Kafka's outer exceptions say what it was doing, and the inner ones why that failed. */
    private static String describe(Throwable failure) {
        Set<String> sentences = new LinkedHashSet<>();
        for (Throwable each = failure; each != null; each = each.getCause()) {
            String message = Objects.requireNonNullElse(
                            each.getMessage(), each.getClass().getSimpleName())
                    .replaceFirst("(?s)\\R\\tat .*", "");
            sentences.add(message.endsWith(".") ? message : message + ".");
        }
        return String.join(" ", sentences);
    }
}
