package dev.tailrace.launcher.config;

import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.engine.pipeline.RetryPolicy;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@code source} block, or one of {@code sources}. */
final class SourceConfiguration {
    static final String WAS_SOURCE = "was-source";

    private static final Set<String> KEYS = Set.of(
            "host",
            "hosts",
            "catch-up-timeout",
            "port",
            "user",
            "password",
            "password-file",
            "password-command",
            "server-public-key",
            "fetch-server-public-key",
            "tls",
            "server-id",
            "connect-timeout",
            "heartbeat",
            "read-timeout",
            "reconnect");

    private final HoconSettings source;
    private final @Nullable String name;
    private final @Nullable String former;
    private final BlockContents contents;

    /**
     * @param name null for the single {@code source}
     * @param former the source that says {@code was-source}, if any does
     */
    SourceConfiguration(HoconSettings source, @Nullable String name, @Nullable String former) {
        Set<String> keys = new HashSet<>(KEYS);
        if (name != null) {
            keys.add(WAS_SOURCE);
        }
        this.source = source.allowOnly(keys);
        this.name = name;
        this.former = former;
        this.contents = source.contents(false);
    }

    SourceScope scope(boolean oneOfSeveral) {
        return name == null ? SourceScope.SINGLE : new SourceScope(name, name.equals(former), oneOfSeveral);
    }

    /** Whether another source has claimed what the sinks stored under the single {@code source}. */
    boolean anotherWasSource() {
        return former != null && !former.equals(name);
    }

    String path() {
        return name == null ? "source" : "sources." + name;
    }

    boolean isSameAs(SourceConfiguration other) {
        return contents.matches(other.contents);
    }

    /** The settings for the sink at this place in the list. Each sink connects under an id of its own. */
    ServerGroup servers(int sink) {
        Duration heartbeat = source.positiveDuration("heartbeat", SourceSettings.HEARTBEAT);
        Duration readTimeout = source.positiveDuration("read-timeout", SourceSettings.READ_TIMEOUT);
        SourceSettings.checkTimeouts(heartbeat, readTimeout, refusalIn(source));
        Optional<Long> firstId = source.integer("server-id", 1, SourceSettings.MAX_SERVER_ID - sink);
        long serverId = firstId.isPresent() ? firstId.get() + sink : ServerSettings.randomServerId();
        Duration connectTimeout = source.positiveDuration("connect-timeout", SourceSettings.CONNECT_TIMEOUT);
        Login login = SourceSettings.login(source);
        List<ServerSettings> members = addresses().stream()
                .map(address -> new ServerSettings(
                        address.host(),
                        address.port(),
                        login,
                        SourceSettings.tls(source),
                        serverId,
                        connectTimeout,
                        heartbeat,
                        readTimeout))
                .toList();
        return new ServerGroup(members, source.positiveDuration("catch-up-timeout", SourceSettings.CATCH_UP_TIMEOUT));
    }

    private static SourceSettings.Refusal refusalIn(Settings block) {
        return (key, problem) -> {
            throw block.invalid(key, problem);
        };
    }

    private List<Address> addresses() {
        int port =
                source.integer("port", 1, Address.MAX_PORT).map(Long::intValue).orElse(SourceSettings.PORT);
        Optional<List<String>> hosts = source.texts("hosts");
        if (hosts.isEmpty()) {
            return List.of(new Address(host(), port));
        }
        if (source.isGiven("host")) {
            throw source.invalid("hosts", "takes the place of host. Remove one of them");
        }
        if (hosts.get().isEmpty()) {
            throw source.invalid("hosts", "is empty. Name some servers, such as [\"db1:3306\", \"db2:3306\"]");
        }
        return hosts.get().stream().map(text -> address(text, port)).toList();
    }

    private String host() {
        String host = source.text("host").orElse("localhost").strip();
        // An IPv6 address has at least two colons.
        if (host.isEmpty() || host.matches("[^:]*:[^:]*|.*[/@,].*")) {
            throw source.invalid(
                    "host", "must be one name or address. The port goes in port, and several servers in hosts");
        }
        return host;
    }

    private Address address(String text, int defaultPort) {
        return Address.parse(text, defaultPort)
                .orElseThrow(() -> source.invalid(
                        "hosts", "must list each server by itself, as \"HOST\", \"HOST:PORT\" or \"[IPV6]:PORT\""));
    }

    RetryPolicy reconnect() {
        return RetryBlock.read(source, "reconnect", RetryPolicy.RECONNECTING);
    }
}
