package dev.tailrace.source.core.flavour;

import dev.tailrace.client.Connection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What any Galera node says of itself, be it MariaDB or Percona XtraDB Cluster. */
public record GaleraStatus(String cluster, @Nullable String trouble) implements ClusterNode {
    /** For {@link #isLoaded}, as names in quotes. */
    public static final String VARIABLES = "'wsrep_on', 'wsrep_provider'";

    /** Percona XtraDB Cluster 8 has no global {@code wsrep_on}. */
    public static boolean isLoaded(Map<String, String> variables) {
        String provider = variables.getOrDefault("wsrep_provider", "");
        return !provider.isEmpty() && !provider.equalsIgnoreCase("none") && !"OFF".equals(variables.get("wsrep_on"));
    }

    public static GaleraStatus read(Connection connection) {
        Map<String, String> status = connection.show(
                "STATUS WHERE Variable_name IN ('wsrep_local_state_uuid', 'wsrep_cluster_status', 'wsrep_ready')");
        String component = status.get("wsrep_cluster_status");
        String ready = status.get("wsrep_ready");
        return new GaleraStatus(
                status.getOrDefault("wsrep_local_state_uuid", ""),
                "Primary".equals(component) && "ON".equals(ready)
                        ? null
                        : "is cut off from its Galera cluster (wsrep_cluster_status=" + component + ", wsrep_ready="
                                + ready + ")");
    }
}
