package dev.tailrace.launcher.login;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.launcher.config.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The ways to name a server: a configuration file, or flags over an option file. */
public final class ServerOptions {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The server is this configuration file's source.")
    private @Nullable Path config;

    @Option(names = "--source", paramLabel = "NAME", description = "Which of the file's sources, if it has several.")
    private @Nullable String source;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Option(names = "--defaults-file", paramLabel = "FILE", description = "Read this in place of ~/.my.cnf.")
    private @Nullable Path defaultsFile;

    public boolean isGiven() {
        return config != null || source != null || namesConnection();
    }

    public boolean isConfiguration() {
        return config != null;
    }

    /** It may prompt for a password. */
    public ServerGroup resolve() {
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
        options.password = connection.password(options.password);
        connection.port().ifPresent(port -> options.port = port);
        connection
                .address(Objects.requireNonNullElse(options.port, SourceSettings.PORT))
                .ifPresent(address -> {
                    options.host = address.host();
                    options.port = address.port();
                });
        options.user = connection.user().orElse(options.user);
        options.tlsMode = connection.tlsMode().orElse(options.tlsMode);
        connection.tlsFingerprint().ifPresent(options::pin);
        connection.tlsCa().ifPresent(ca -> options.ca = ca);
    }

    private boolean namesConnection() {
        return connection.isGiven() || defaultsFile != null;
    }
}
