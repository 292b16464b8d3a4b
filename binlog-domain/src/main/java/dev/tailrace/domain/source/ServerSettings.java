package dev.tailrace.domain.source;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How to reach and log in to a server.
 *
 * @param serverId the id under which this reader registers; no other replica of the server may have it
 * @param heartbeat how often an idle server shows that it is alive
 * @param readTimeout how long a silent link is trusted
 */
public record ServerSettings(
        String host,
        int port,
        Login login,
        TlsSettings tls,
        long serverId,
        Duration connectTimeout,
        Duration heartbeat,
        Duration readTimeout) {

    /** With the default timeouts, and a random id. */
    public static ServerSettings of(String host, int port, Login login, TlsSettings tls) {
        return new ServerSettings(
                host,
                port,
                login,
                tls,
                randomServerId(),
                SourceSettings.CONNECT_TIMEOUT,
                SourceSettings.HEARTBEAT,
                SourceSettings.READ_TIMEOUT);
    }

    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** For a login that is about to begin. It may read a file or run a command. */
    public String currentPassword() {
        PasswordSource source = login.passwordSource();
        return source == null ? login.password() : source.passwordFor(this);
    }

    public ServerSettings withTls(TlsSettings other) {
        return new ServerSettings(host, port, login, other, serverId, connectTimeout, heartbeat, readTimeout);
    }

    public ServerSettings withServerId(long id) {
        return new ServerSettings(host, port, login, tls, id, connectTimeout, heartbeat, readTimeout);
    }

    /**
     * Two readers with the same id evict each other, and an id derived from a name would be shared by every copy of a
     * configuration. So it is random, and from the half that people do not use.
     */
    public static long randomServerId() {
        return ThreadLocalRandom.current().nextLong(1L << 31, SourceSettings.MAX_SERVER_ID);
    }
}
