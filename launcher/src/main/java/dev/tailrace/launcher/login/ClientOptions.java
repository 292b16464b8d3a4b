package dev.tailrace.launcher.login;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.domain.source.TlsSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What flags and an {@link OptionFile} say of a connection. Whatever is set later wins. */
final class ClientOptions {
    String host = "localhost";

    @Nullable
    Integer port;

    String user = System.getProperty("user.name");

    /** Null if it has to be asked for. */
    @Nullable
    String password;

    TlsSettings.Mode tlsMode = SourceSettings.TLS_MODE;

    @Nullable
    Path ca;

    private OptionFile.@Nullable Entry socket;
    private @Nullable Path caFolder;
    private @Nullable Path certificate;
    private @Nullable Path key;
    private @Nullable Path serverPublicKey;
    private boolean fetchServerPublicKey;
    private List<CertificateFingerprint> fingerprints = List.of();

    /** It takes the place of the authorities named so far. */
    void pin(CertificateFingerprint fingerprint) {
        fingerprints = List.of(fingerprint);
        ca = null;
        caFolder = null;
    }

    /** Options that are not about the connection are passed over. */
    void take(OptionFile.Entry option) {
        switch (option.name()) {
            case "host" ->
                host = value(option).isBlank() ? "localhost" : value(option).strip();
            case "port" -> port = port(option);
            case "user" -> user = value(option);
            case "password" -> password = option.value();
            case "socket" -> socket = option;
            case "ssl-ca" -> ca = path(option);
            case "ssl-capath" -> caFolder = path(option);
            case "ssl-cert" -> certificate = path(option);
            case "ssl-key" -> key = path(option);
            case "server-public-key-path" -> serverPublicKey = path(option);
            case "get-server-public-key" -> fetchServerPublicKey = isOn(option);
            default -> takeTlsMode(option);
        }
    }

    private void takeTlsMode(OptionFile.Entry option) {
        switch (option.name()) {
            case "ssl-mode" -> tlsMode = tlsMode(value(option)).orElseThrow(() -> option.refused(modes()));
            case "skip-ssl", "disable-ssl" -> tlsMode = isOn(option) ? TlsSettings.Mode.DISABLED : tlsMode;
            case "ssl" ->
                tlsMode = !isOn(option)
                        ? TlsSettings.Mode.DISABLED
                        : tlsMode == TlsSettings.Mode.DISABLED ? SourceSettings.TLS_MODE : tlsMode;
            case "ssl-verify-server-cert" -> verify(isOn(option));
            case "skip-ssl-verify-server-cert", "disable-ssl-verify-server-cert" -> verify(!isOn(option));
            default -> {}
        }
    }

    private void verify(boolean wanted) {
        if (wanted || tlsMode != TlsSettings.Mode.DISABLED) {
            tlsMode = wanted ? TlsSettings.Mode.VERIFY_IDENTITY : TlsSettings.Mode.REQUIRED;
        }
    }

    /** @param prompt is given {@code user@host:port}, and returns the password */
    ServerSettings toSettings(UnaryOperator<String> prompt) {
        // The server on the default port may be another, which must not be shown the password.
        if (socket != null && port == null && host.equalsIgnoreCase("localhost")) {
            throw socket.refused("names a Unix socket, and Tailrace connects over TCP."
                    + " Pass --port with that server's port, which SELECT @@port gives");
        }
        if ((certificate == null) != (key == null)) {
            throw new ConfigurationException("The option file has only one of ssl-cert and ssl-key. They go together.");
        }
        TlsSettings tls = new TlsSettings(tlsMode, ca, caFolder, certificate, key, List.of(), List.of(), fingerprints);
        SourceSettings.checkFingerprints(tls, (name, problem) -> {
            throw new ConfigurationException("--tls-" + name + " " + problem + ".");
        });
        int tcpPort = Objects.requireNonNullElse(port, SourceSettings.PORT);
        String secret = password != null ? password : prompt.apply(user + "@" + host + ":" + tcpPort);
        return ServerSettings.of(host, tcpPort, new Login(user, secret, serverPublicKey, fetchServerPublicKey), tls);
    }

    static Optional<TlsSettings.Mode> tlsMode(String text) {
        String name = text.strip().replace('-', '_');
        return Stream.of(TlsSettings.Mode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(name))
                .findFirst();
    }

    static String modes() {
        return "must be verify-identity, verify-ca, required, preferred-verified, preferred or disabled";
    }

    /** To the clients, 0 means the default. */
    private static @Nullable Integer port(OptionFile.Entry option) {
        String text = value(option).strip();
        if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > Address.MAX_PORT) {
            throw option.refused("must be a number up to " + Address.MAX_PORT);
        }
        return Integer.parseInt(text) == 0 ? null : Integer.valueOf(text);
    }

    private static @Nullable Path path(OptionFile.Entry option) {
        return value(option).isEmpty() ? null : OptionFile.path(value(option));
    }

    private static boolean isOn(OptionFile.Entry option) {
        return switch (Objects.requireNonNullElse(option.value(), "on").toLowerCase(Locale.ROOT)) {
            case "1", "on", "true" -> true;
            case "0", "off", "false" -> false;
            default -> throw option.refused("must be on or off");
        };
    }

    private static String value(OptionFile.Entry option) {
        String value = option.value();
        if (value == null) {
            throw option.refused("needs a value after an equals sign");
        }
        return value;
    }
}
