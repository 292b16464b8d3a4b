package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tailrace.source.core.flavour.GaleraStatus;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells one MariaDB from another, in the words that a position stores. A {@code server_id} is enough, except among
 * Galera nodes, which share theirs.
 *
 * @param name the host's name and the port; empty if the stored words have none
 * @param domain the {@code gtid_domain_id} of a Galera node that has {@code wsrep_gtid_mode} on; otherwise null
 */
record NodeIdentity(
        long serverId,
        boolean galera,
        String name,
        @Nullable Long domain) {
    /** For {@link #of}, as names in quotes. */
    static final String VARIABLES =
            "'server_id', 'hostname', 'port', 'gtid_domain_id', 'wsrep_gtid_mode', " + GaleraStatus.VARIABLES;

    private static final Pattern STORED =
            Pattern.compile("server_id (\\d+)(?:, Galera node (.*?)(?:, domain (\\d+))?)?");

    static NodeIdentity of(Map<String, String> variables) {
        boolean galera = GaleraStatus.isLoaded(variables);
        return new NodeIdentity(
                Long.parseLong(requireNonNull(variables.get("server_id"))),
                galera,
                variables.get("hostname") + ":" + variables.get("port"),
                galera && "ON".equals(variables.get("wsrep_gtid_mode"))
                        ? Long.valueOf(requireNonNull(variables.get("gtid_domain_id")))
                        : null);
    }

    /** Null for the identity of a server that is no MariaDB. */
    static @Nullable NodeIdentity parse(String stored) {
        Matcher parts = STORED.matcher(stored);
        if (!parts.matches()) {
            return null;
        }
        return new NodeIdentity(
                Long.parseLong(parts.group(1)),
                parts.group(2) != null,
                requireNonNullElse(parts.group(2), ""),
                parts.group(3) == null ? null : Long.valueOf(parts.group(3)));
    }

    /** A server stays the same when it joins a cluster, leaves it, or gets another domain. */
    boolean isSameServerAs(NodeIdentity earlier) {
        return serverId == earlier.serverId && (!earlier.galera || name.equals(earlier.name));
    }

    @Override
    public String toString() {
        return "server_id " + serverId + (galera ? ", Galera node " + name : "")
                + (domain == null ? "" : ", domain " + domain);
    }
}
