package dev.tailrace.domain.source;

import java.time.Duration;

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

    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    public ServerSettings withServerId(long id) {
        return new ServerSettings(host, port, login, tls, id, connectTimeout, heartbeat, readTimeout);
    }
}
