package dev.tailrace.launcher.proxysql;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.domain.source.TlsSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns flags into the configuration that {@code tailrace run} would read, and its messages back into flags. */
final class Translation {
    static final String DEFAULT_LISTEN = "6020";

    private static final String ORIGIN = "the command line";
    private static final String SINK = "sinks.proxysql.";
    private static final int MAX_SECONDS = 20 * 24 * 3600;
    private static final int MAX_INTERVAL_MILLIS = 3_600_000;

    private static final Map<Flag, String> TLS_FILES =
            Map.of(Flag.SSL_CA, "ca", Flag.SSL_CAPATH, "ca-folder", Flag.SSL_CERT, "certificate", Flag.SSL_KEY, "key");
    private static final Map<Flag, String> TLS_LISTS = Map.of(Flag.SSL_CIPHER, "ciphers", Flag.TLS_VERSION, "versions");

    /** In order, because some keys begin with others. */
    private static final List<Map.Entry<String, String>> WORDING = List.of(
            Map.entry(ORIGIN + ": ", ""),
            Map.entry(SINK + "listen", "-l"),
            Map.entry("source.tls.", "tls."),
            Map.entry("tls.mode = verify-ca", "--ssl-mode=VERIFY_CA"),
            Map.entry("tls.mode = required", "--ssl-verify-server-cert=0"),
            Map.entry("tls.mode = disabled", "--ssl-mode=DISABLED"),
            Map.entry("tls.mode", "--ssl-mode"),
            Map.entry("tls.ca-folder", "--ssl-capath"),
            Map.entry("tls.ca ", "--ssl-ca "),
            Map.entry("tls.certificate ", "--ssl-cert "),
            Map.entry("tls.key ", "--ssl-key "),
            Map.entry("tls.ciphers", "--ssl-cipher"),
            Map.entry("tls.versions", "--tls-version"),
            Map.entry(" server-public-key", " --server-public-key-path"),
            Map.entry("fetch-server-public-key", "--get-server-public-key"));

    private final Flags flags;
    private final Map<String, Object> keys = new HashMap<>();

    private Translation(Flags flags) {
        this.flags = flags;
    }

    static Config of(Flags flags) {
        Translation translation = new Translation(flags);
        translation.server();
        translation.timeouts();
        translation.tls();
        translation.sink();
        return ConfigFactory.parseMap(translation.keys, ORIGIN);
    }

    static String inFlags(String message) {
        String reworded = message;
        for (Map.Entry<String, String> wording : WORDING) {
            reworded = reworded.replace(wording.getKey(), wording.getValue());
        }
        return reworded;
    }

    private void server() {
        keys.put("source.host", flags.required(Flag.HOST));
        keys.put("source.port", flags.number(Flag.PORT, SourceSettings.PORT, 1, Address.MAX_PORT));
        keys.put("source.user", flags.required(Flag.USER));
        keys.put("source.password", flags.text(Flag.PASSWORD).orElse(""));
        flags.text(Flag.PUBLIC_KEY).ifPresent(file -> keys.put("source.server-public-key", file));
        keys.put("source.fetch-server-public-key", flags.has(Flag.FETCH_PUBLIC_KEY));
    }

    private void timeouts() {
        long heartbeat = flags.number(Flag.HEARTBEAT, 5, 1, MAX_SECONDS / 3);
        long readTimeout = flags.number(Flag.READ_TIMEOUT, 60, 1, Integer.MAX_VALUE / 1000);
        if (readTimeout < 3 * heartbeat) {
            throw new ConfigurationException(Flag.READ_TIMEOUT + " is " + readTimeout
                    + ", but must be at least three times " + Flag.HEARTBEAT + ", so " + 3 * heartbeat + " or more.");
        }
        keys.put("source.heartbeat", heartbeat + " s");
        keys.put("source.read-timeout", Math.min(readTimeout, MAX_SECONDS) + " s");
    }

    private void tls() {
        TlsSettings.Mode mode = tlsMode();
        keys.put("source.tls.mode", mode.name());
        for (Flag flag : Flag.values()) {
            String value = flags.text(flag).orElse(null);
            if (value == null || !(TLS_FILES.containsKey(flag) || TLS_LISTS.containsKey(flag))) {
                continue;
            }
            if (mode == TlsSettings.Mode.DISABLED) {
                throw new ConfigurationException(flag + " has no use with --ssl-mode=DISABLED. Remove one of them.");
            }
            if (TLS_LISTS.containsKey(flag)) {
                keys.put(
                        "source.tls." + TLS_LISTS.get(flag),
                        List.of(value.strip().split("[:, ]+")));
            } else if (Files.isReadable(Path.of(value))) {
                keys.put("source.tls." + TLS_FILES.get(flag), value);
            } else {
                throw new ConfigurationException(flag + " names " + value + ", which cannot be read.");
            }
        }
    }

    private TlsSettings.Mode tlsMode() {
        boolean verify = switch (flags.text(Flag.SSL_VERIFY).orElse("1").toLowerCase(Locale.ROOT)) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw new ConfigurationException(Flag.SSL_VERIFY + " must be 0, 1, true or false.");
        };
        return switch (flags.text(Flag.SSL_MODE).orElse("REQUIRED").toUpperCase(Locale.ROOT)) {
            case "REQUIRED" -> verify ? TlsSettings.Mode.VERIFY_IDENTITY : TlsSettings.Mode.REQUIRED;
            case "PREFERRED" -> verify ? TlsSettings.Mode.PREFERRED_VERIFIED : TlsSettings.Mode.PREFERRED;
            case "VERIFY_CA" -> TlsSettings.Mode.VERIFY_CA;
            case "DISABLED" -> TlsSettings.Mode.DISABLED;
            default ->
                throw new ConfigurationException(
                        Flag.SSL_MODE + " must be REQUIRED, PREFERRED, DISABLED or VERIFY_CA.");
        };
    }

    private void sink() {
        long interval = flags.number(Flag.INTERVAL, 0, 0, MAX_INTERVAL_MILLIS);
        boolean ranges = flags.number(Flag.RANGES, 1, Integer.MIN_VALUE, Integer.MAX_VALUE) != 0;
        long maxUnsent = flags.number(Flag.MAX_UNSENT, 0, 0, Integer.MAX_VALUE);
        keys.put(SINK + "type", "proxysql");
        keys.put(SINK + "listen", flags.text(Flag.LISTEN).orElse(DEFAULT_LISTEN));
        keys.put(SINK + "interval", interval + " ms");
        keys.put(SINK + "ranges", ranges && interval > 0);
        if (maxUnsent > 0) {
            keys.put(SINK + "max-unsent-bytes", maxUnsent);
        }
    }
}
