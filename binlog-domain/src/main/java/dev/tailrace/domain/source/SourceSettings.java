package dev.tailrace.domain.source;

import java.time.Duration;

/**
 * The defaults of a source's settings, and the rules that they must keep, for every way of running Tailrace. Each way
 * reads its own syntax, and says where a refused value stands.
 */
public final class SourceSettings {
    public static final int PORT = 3306;
    public static final TlsSettings.Mode TLS_MODE = TlsSettings.Mode.VERIFY_IDENTITY;
    public static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    public static final Duration CATCH_UP_TIMEOUT = Duration.ofMinutes(1);
    public static final Duration HEARTBEAT = Duration.ofSeconds(1);
    public static final Duration READ_TIMEOUT = Duration.ofSeconds(15);
    public static final long MAX_SERVER_ID = (1L << 32) - 1;

    /** Hears of a setting that does not fit the others. */
    public interface Refusal {
        /** @param problem the rest of a sentence that begins with the key */
        void refuse(String key, String problem);
    }

    private SourceSettings() {}

    public static void checkTimeouts(Duration heartbeat, Duration readTimeout, Refusal source) {
        if (readTimeout.compareTo(heartbeat) <= 0) {
            source.refuse("read-timeout", "must be longer than heartbeat, or an idle link would count as lost");
        }
    }

    public static void checkClientCertificate(boolean hasCertificate, boolean hasKey, Refusal tls) {
        if (hasCertificate != hasKey) {
            tls.refuse(hasKey ? "certificate" : "key", "is required: certificate and key go together");
        }
    }
}
