package dev.tailrace.launcher.login;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.TlsSettings;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that describe a connection, each checked, and empty if it was not given. None takes a password, since other
 * users of the machine can see arguments.
 */
public final class ConnectionOptions {
    @Option(names = "--host", paramLabel = "HOST", description = "The server; localhost by default.")
    private @Nullable String host;

    @Option(names = "--port", paramLabel = "PORT", description = "Its port; 3306 by default.")
    private @Nullable Integer port;

    @Option(names = "--user", paramLabel = "USER", description = "The account. TAILRACE_PASSWORD gives its password.")
    private @Nullable String user;

    @Option(
            names = "--tls-mode",
            paramLabel = "MODE",
            description = "verify-identity (the default), verify-ca, required, preferred or disabled.")
    private @Nullable String tlsMode;

    @Option(names = "--tls-ca", paramLabel = "FILE", description = "The authority of the server's certificate, as PEM.")
    private @Nullable Path tlsCa;

    @Option(
            names = "--tls-fingerprint",
            paramLabel = "SHA256",
            description = "Trust only the certificate that has this fingerprint.")
    private @Nullable String tlsFingerprint;

    /** Known only so that the parser does not repeat a password in its error. Alone, it asks for the prompt. */
    @Option(
            names = {"-p", "--password"},
            arity = "0..1",
            hidden = true)
    private @Nullable String password;

    boolean isGiven() {
        return host != null
                || port != null
                || user != null
                || tlsMode != null
                || tlsCa != null
                || tlsFingerprint != null
                || password != null;
    }

    public Optional<Integer> port() {
        if (port != null && (port < 1 || port > Address.MAX_PORT)) {
            throw new ConfigurationException("--port must be from 1 to " + Address.MAX_PORT + ".");
        }
        return Optional.ofNullable(port);
    }

    public Optional<Address> address(int defaultPort) {
        return Optional.ofNullable(host)
                .map(text -> parseAddress(text, port().orElse(defaultPort))
                        .orElseThrow(() -> new ConfigurationException("--host must be one name or address.")));
    }

    /** Without a port, an IPv6 address needs no brackets. */
    public static Optional<Address> parseAddress(String text, int defaultPort) {
        return Address.parse(text.matches("[^\\[]*:.*:.*") ? "[" + text + "]" : text, defaultPort);
    }

    public Optional<String> user() {
        return Optional.ofNullable(user);
    }

    public Optional<TlsSettings.Mode> tlsMode() {
        return Optional.ofNullable(tlsMode)
                .map(text -> ClientOptions.tlsMode(text)
                        .orElseThrow(() -> new ConfigurationException("--tls-mode " + ClientOptions.modes() + ".")));
    }

    public Optional<Path> tlsCa() {
        return Optional.ofNullable(tlsCa);
    }

    public Optional<CertificateFingerprint> tlsFingerprint() {
        return Optional.ofNullable(tlsFingerprint)
                .map(text -> CertificateFingerprint.parse(text)
                        .orElseThrow(() -> new ConfigurationException(
                                "--tls-fingerprint " + CertificateFingerprint.EXPECTED + ".")));
    }

    /**
     * @param otherwise what an option file has
     * @return null if it has to be asked for
     */
    public @Nullable String password(@Nullable String otherwise) {
        if (password != null && !password.isEmpty()) {
            throw new ConfigurationException("A password is never taken as an argument, which other users can see."
                    + " Set TAILRACE_PASSWORD, or leave it out to be asked.");
        }
        String fromEnvironment = System.getenv("TAILRACE_PASSWORD");
        return password != null ? null : fromEnvironment != null ? fromEnvironment : otherwise;
    }
}
