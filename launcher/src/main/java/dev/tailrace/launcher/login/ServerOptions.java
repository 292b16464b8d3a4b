package dev.tailrace.launcher.login;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.launcher.config.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a server. None takes a password, since other users of the machine can see arguments. */
public final class ServerOptions {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The server is this configuration file's source.")
    private @Nullable Path config;

    @Option(names = "--source", paramLabel = "NAME", description = "Which of the file's sources, if it has several.")
    private @Nullable String source;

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

    @Option(names = "--defaults-file", paramLabel = "FILE", description = "Read this in place of ~/.my.cnf.")
    private @Nullable Path defaultsFile;

    /** Known only so that the parser does not repeat a password in its error. Alone, it asks for the prompt. */
    @Option(
            names = {"-p", "--password"},
            arity = "0..1",
            hidden = true)
    private @Nullable String password;

    public boolean isGiven() {
        return config != null || source != null || namesConnection();
    }

    public boolean isConfiguration() {
        return config != null;
    }

    /** It may prompt for a password. */
    public ServerGroup resolve() {
        if (password != null && !password.isEmpty()) {
            throw new ConfigurationException("A password is never taken as an argument, which other users can see."
                    + " Set TAILRACE_PASSWORD, put it in ~/.my.cnf, or leave it out to be asked.");
        }
        if (config != null) {
            if (namesConnection()) {
                throw new ConfigurationException(
                        "-c names the server and the account. Remove it, or the other flags that name them.");
            }
            return SourceFile.servers(config, source);
        }
        if (source != null) {
            throw new ConfigurationException("--source names a source of a configuration file. Pass that with -c.");
        }
        ClientOptions options = new ClientOptions();
        Path file = defaultsFile != null ? defaultsFile : OptionFile.path("~/.my.cnf");
        if (defaultsFile != null || Files.exists(file)) {
            OptionFile.read(file).forEach(options::take);
        }
        override(options);
        return ServerGroup.of(options.toSettings(PasswordPrompt::ask));
    }

    private void override(ClientOptions options) {
        if (port != null && (port < 1 || port > Address.MAX_PORT)) {
            throw new ConfigurationException("--port must be from 1 to " + Address.MAX_PORT + ".");
        }
        options.port = port != null ? port : options.port;
        if (host != null) {
            String text = host.matches("[^\\[]*:.*:.*") ? "[" + host + "]" : host;
            Address address = Address.parse(text, Objects.requireNonNullElse(options.port, SourceSettings.PORT))
                    .orElseThrow(() -> new ConfigurationException("--host must be one name or address."));
            options.host = address.host();
            options.port = address.port();
        }
        options.user = user != null ? user : options.user;
        options.ca = tlsCa != null ? tlsCa : options.ca;
        if (tlsMode != null) {
            options.tlsMode = ClientOptions.tlsMode(tlsMode)
                    .orElseThrow(() -> new ConfigurationException("--tls-mode " + ClientOptions.modes() + "."));
        }
        String fromEnvironment = System.getenv("TAILRACE_PASSWORD");
        options.password = password != null ? null : fromEnvironment != null ? fromEnvironment : options.password;
    }

    private boolean namesConnection() {
        return host != null
                || port != null
                || user != null
                || tlsMode != null
                || tlsCa != null
                || defaultsFile != null
                || password != null;
    }
}
