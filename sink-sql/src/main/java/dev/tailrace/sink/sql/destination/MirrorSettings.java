package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SourceSettings;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One mirror of one source.
 *
 * @param writer the name under which it keeps its state in the target
 * @param sessions opens a new connection
 */
public record MirrorSettings(
        String writer,
        String stateSchema,
        Mapping mapping,
        boolean keepsDropped,
        boolean standby,
        Supplier<Session> sessions) {
    private static final Set<String> KEYS = Set.of(
            "host",
            "port",
            "user",
            "password",
            "password-file",
            "password-command",
            "tls",
            "connect-timeout",
            "read-timeout",
            "target",
            "column-types",
            "keep-dropped",
            "standby",
            "state-schema",
            "state-key");

    /** Under the default {@code ack-timeout}, so that a dead connection is retried before that stops the sink. */
    private static final Duration READ_TIMEOUT = Duration.ofMinutes(2);

    /** The keys of every SQL mirror, and those of one type. */
    public static Set<String> keysWith(String... own) {
        return Stream.concat(KEYS.stream(), Stream.of(own)).collect(Collectors.toSet());
    }

    public static MirrorSettings of(
            String sink, Settings settings, Map<String, String> types, Supplier<Session> sessions) {
        String writer = settings.text("state-key")
                .map(key -> settings.perSource(key, "@"))
                .orElse(sink);
        String schema = settings.text("state-schema").orElse("tailrace");
        if (!schema.matches("\\w{1,63}")) {
            throw settings.invalid("state-schema", "must have from 1 to 63 letters, digits and underscores");
        }
        return new MirrorSettings(
                writer,
                schema,
                new Mapping(settings, types),
                settings.flag("keep-dropped").orElse(false),
                settings.flag("standby").orElse(false),
                sessions);
    }

    public static ServerSettings server(Settings settings, int defaultPort) {
        String host = settings.text("host").orElse("localhost");
        if (!host.matches("[\\w.:-]+")) {
            throw settings.invalid("host", "must be a host name or an address");
        }
        return new ServerSettings(
                host,
                settings.integer("port", 1, Address.MAX_PORT)
                        .map(Long::intValue)
                        .orElse(defaultPort),
                SourceSettings.login(settings),
                SourceSettings.tls(settings),
                0,
                timeout(settings, "connect-timeout", SourceSettings.CONNECT_TIMEOUT),
                SourceSettings.HEARTBEAT,
                timeout(settings, "read-timeout", READ_TIMEOUT));
    }

    private static Duration timeout(Settings settings, String key, Duration usual) {
        Duration timeout = settings.duration(key).orElse(usual);
        if (timeout.toSeconds() < 1 || timeout.toDays() > 20) {
            throw settings.invalid(key, "must be from 1 second to 20 days");
        }
        return timeout;
    }
}
