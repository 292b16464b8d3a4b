package dev.tailrace.sink.tarantool;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.sink.tarantool.link.TarantoolServer;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import dev.tailrace.sink.tarantool.mapping.SpaceName;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;

/**
 * @param positionKey tells this sink's tuples in the position space from those of other sinks
 * @param zone in which TIMESTAMP values are spelled
 */
record TarantoolSettings(
        TarantoolServer server, SpaceName positionSpace, String positionKey, ZoneId zone, Mappings mappings) {
    static TarantoolSettings from(String name, Settings settings) {
        return new TarantoolSettings(
                server(settings),
                new SpaceName(settings.text("position-space").orElse("tailrace")),
                settings.text("position-key")
                        .map(key -> settings.perSource(key, "@"))
                        .orElse(name),
                zone(settings),
                Mappings.from(settings));
    }

    private static TarantoolServer server(Settings settings) {
        String host = settings.text("host").orElse("localhost").strip();
        if (host.matches("[^:]*:[^:]*|.*[@/].*")) {
            throw settings.invalid(
                    "host", "must be a name or address alone; port, user and password have their own keys");
        }
        if (settings.text("password").isPresent() && settings.text("user").isEmpty()) {
            throw settings.invalid("user", "is required with a password");
        }
        Duration timeout = settings.duration("timeout").orElse(TarantoolServer.DEFAULT_TIMEOUT);
        if (timeout.toMillis() < 1 || timeout.toDays() > 20) {
            throw settings.invalid("timeout", "must be from 1 ms to 20 days");
        }
        return new TarantoolServer(
                host,
                settings.integer("port", 1, 65_535).map(Long::intValue).orElse(TarantoolServer.DEFAULT_PORT),
                settings.text("user").orElse(TarantoolServer.GUEST),
                settings.text("password").orElse(""),
                timeout);
    }

    private static ZoneId zone(Settings settings) {
        try {
            return ZoneId.of(settings.text("time-zone").orElse("Z"));
        } catch (DateTimeException e) {
            throw settings.invalid("time-zone", "must be a zone such as UTC, \"Europe/Berlin\" or \"+03:00\"");
        }
    }
}
