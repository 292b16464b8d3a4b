package dev.tailrace.launcher.config;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.pipeline.RetryPolicy;
import dev.tailrace.engine.pipeline.Sources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Reads the {@code source} block. */
final class SourceBlock {
    private static final Set<String> KEYS = Set.of(
            "host",
            "port",
            "user",
            "password",
            "server-public-key",
            "fetch-server-public-key",
            "tls",
            "server-id",
            "connect-timeout",
            "heartbeat",
            "read-timeout",
            "reconnect");
    private static final Set<String> TLS_KEYS =
            Set.of("mode", "ca", "ca-folder", "certificate", "key", "ciphers", "versions");
    private static final long MAX_SERVER_ID = (1L << 32) - 1;

    private final HoconSettings source;

    SourceBlock(HoconSettings root) {
        source = root.block("source");
        source.refuse("hosts", "Name one server, or a proxy in front of several, with host and port.");
        source.allowOnly(KEYS);
    }

    /** The settings for the sink at this place in the list. Each sink connects under an id of its own. */
    ServerSettings server(int sink) {
        Duration heartbeat = source.positiveDuration("heartbeat");
        Duration readTimeout = source.positiveDuration("read-timeout");
        if (readTimeout.compareTo(heartbeat) <= 0) {
            throw source.invalid("read-timeout", "must be longer than heartbeat, or an idle link would count as lost");
        }
        Optional<Long> firstId = source.integer("server-id", 1, MAX_SERVER_ID - sink);
        return new ServerSettings(
                source.requiredText("host"),
                source.integer("port", 1, 65_535).orElseThrow().intValue(),
                login(),
                tls(),
                firstId.isPresent() ? firstId.get() + sink : Sources.randomServerId(),
                source.positiveDuration("connect-timeout"),
                heartbeat,
                readTimeout);
    }

    RetryPolicy reconnect() {
        return RetryBlock.read(source, "reconnect");
    }

    private Login login() {
        return new Login(
                source.requiredText("user"),
                source.requiredText("password"),
                source.path("server-public-key").orElse(null),
                source.flag("fetch-server-public-key").orElseThrow());
    }

    private TlsSettings tls() {
        Settings tls = source.block("tls", TLS_KEYS);
        Path certificate = tls.path("certificate").orElse(null);
        Path key = tls.path("key").orElse(null);
        if ((certificate == null) != (key == null)) {
            throw tls.invalid(key == null ? "key" : "certificate", "is required: certificate and key go together");
        }
        return new TlsSettings(
                tls.choice("mode", TlsSettings.Mode.class).orElseThrow(),
                tls.path("ca").orElse(null),
                tls.path("ca-folder").orElse(null),
                certificate,
                key,
                tls.texts("ciphers").orElseThrow(),
                tls.texts("versions").orElseThrow());
    }
}
