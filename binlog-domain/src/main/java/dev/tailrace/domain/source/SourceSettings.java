package dev.tailrace.domain.source;

import dev.tailrace.domain.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    public static void checkFingerprints(TlsSettings settings, Refusal tls) {
        if (!settings.fingerprints().isEmpty()) {
            checkPinning(settings.mode(), settings.ca() != null || settings.caFolder() != null, tls);
        }
    }

    /** For settings that have a fingerprint. */
    public static void checkPinning(TlsSettings.Mode mode, boolean hasAuthorities, Refusal tls) {
        if (hasAuthorities) {
            tls.refuse("fingerprint", "takes the place of ca and ca-folder. Remove one of them");
        } else if (!mode.alwaysEncrypts()) {
            tls.refuse("fingerprint", "protects nothing under a mode that can do without TLS. Remove the mode");
        }
    }

    /** The account in a block that names a server. */
    public static Login login(Settings server) {
        return new Login(
                server.requiredText("user"),
                server.text("password").orElse(""),
                server.path("server-public-key").orElse(null),
                server.flag("fetch-server-public-key").orElse(false),
                passwordSource(server));
    }

    private static @Nullable PasswordSource passwordSource(Settings server) {
        List<String> given = Stream.of("password", "password-file", "password-command")
                .filter(key -> server.text(key).isPresent())
                .toList();
        if (given.size() > 1) {
            throw server.invalid(given.get(1), "takes the place of " + given.get(0) + ". Remove one of them");
        }
        return server.path("password-file")
                .map(PasswordSource::file)
                .or(() -> server.text("password-command").map(PasswordSource::command))
                .orElse(null);
    }

    /** The {@code tls} block within it. */
    public static TlsSettings tls(Settings server) {
        Settings tls = server.block(
                "tls", Set.of("mode", "ca", "ca-folder", "certificate", "key", "ciphers", "versions", "fingerprint"));
        Path certificate = tls.path("certificate").orElse(null);
        Path key = tls.path("key").orElse(null);
        Refusal refusal = (name, problem) -> {
            throw tls.invalid(name, problem);
        };
        checkClientCertificate(certificate != null, key != null, refusal);
        TlsSettings settings = new TlsSettings(
                tls.choice("mode", TlsSettings.Mode.class).orElse(TLS_MODE),
                tls.path("ca").orElse(null),
                tls.path("ca-folder").orElse(null),
                certificate,
                key,
                tls.texts("ciphers").orElse(List.of()),
                tls.texts("versions").orElse(List.of()),
                fingerprints(tls));
        checkFingerprints(settings, refusal);
        return settings;
    }

    private static List<CertificateFingerprint> fingerprints(Settings tls) {
        Optional<List<String>> texts = tls.texts("fingerprint");
        if (texts.filter(List::isEmpty).isPresent()) {
            throw tls.invalid("fingerprint", "is empty. List the certificates to trust, or remove it");
        }
        return texts.orElse(List.of()).stream()
                .map(text -> CertificateFingerprint.parse(text)
                        .orElseThrow(() -> tls.invalid("fingerprint", CertificateFingerprint.EXPECTED)))
                .toList();
    }
}
