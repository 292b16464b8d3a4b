package dev.tailrace.launcher.login;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.launcher.config.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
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

    @Option(names = "--tls-mode", paramLabel = "MODE", description = "As tls.mode in a configuration file.")
    private @Nullable String tlsMode;

    public boolean isGiven() {
        return config != null || source != null || namesAddress();
    }

    public ServerGroup resolve() {
        if (config != null) {
            if (namesAddress()) {
                throw new ConfigurationException(
                        "-c names the server, so it does not go with --host, --port, --user or --tls-mode.");
            }
            return SourceFile.servers(config, source);
        }
        if (source != null) {
            throw new ConfigurationException("--source names a source of a configuration file. Pass that with -c.");
        }
        Map<String, String> keys = new HashMap<>();
        keys.put("host", host);
        keys.put("port", port == null ? null : port.toString());
        keys.put("user", user);
        keys.put("tls.mode", tlsMode);
        keys.put("password", System.getenv("TAILRACE_PASSWORD"));
        keys.values().removeIf(Objects::isNull);
        return SourceFile.servers(keys);
    }

    private boolean namesAddress() {
        return host != null || port != null || user != null || tlsMode != null;
    }
}
