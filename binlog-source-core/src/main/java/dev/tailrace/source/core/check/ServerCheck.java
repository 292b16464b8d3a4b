package dev.tailrace.source.core.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.source.core.flavour.Administration;
import dev.tailrace.source.core.flavour.HostedService;
import dev.tailrace.source.core.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checks of one server, on a connection that has yet to ask for the log. They take a few short queries. */
public final class ServerCheck {
    static final String ROW_METADATA = "binlog_row_metadata";
    static final String PRIVILEGES = "privileges";

    final Server server;
    final Administration administration;
    final Account account;

    /** The log's file, offset and filters. Empty without a binlog, and null if the account may not ask. */
    private final @Nullable List<Map<String, String>> status;

    public ServerCheck(Server server) {
        this.server = server;
        administration = server.administration();
        account = new Account(server.connection(), administration);
        status = readStatus();
    }

    private @Nullable List<Map<String, String>> readStatus() {
        try {
            return server.connection().records(server.replication().endOfLogStatement());
        } catch (ServerErrorException e) {
            if (!lacksPrivilege(e)) {
                throw e;
            }
            return null;
        }
    }

    /** What no sink can do without. */
    List<Finding> essentials() {
        List<Finding> findings = new ArrayList<>();
        HostedService service = administration.hostedService();
        if (service != null) {
            findings.add(Finding.note("hosting", service.describe()));
        }
        findings.add(logBin());
        Finding obstacle = status == null ? missingPrivileges() : server.unloggedUpdates();
        if (obstacle != null) {
            findings.add(obstacle);
        }
        return findings;
    }

    /** What a GTID feed cannot do without. */
    List<Finding> forFeed() {
        List<Finding> findings = essentials();
        findings.add(gtids("The feed has none to announce."));
        Finding obstacle = administration.obstacleToFeed();
        if (obstacle != null) {
            findings.add(obstacle);
        }
        findings.addAll(cluster().sharedGtids(true));
        findings.addAll(filters().forFeed());
        return findings;
    }

    /** Whether a replica is receiving its source's changes. */
    List<Finding> replication() {
        return status == null ? List.of() : new ReplicaCheck(administration, account).findings();
    }

    ClusterCheck cluster() {
        return new ClusterCheck(server.replication().clusterNode());
    }

    boolean isReplica() {
        if (status == null) {
            return false;
        }
        List<Map<String, String>> channels = administration.channels();
        return channels != null && !channels.isEmpty();
    }

    boolean logsColumnNames() {
        return "FULL".equals(administration.variable(ROW_METADATA));
    }

    boolean showsEndOfLog() {
        return status != null && !status.isEmpty();
    }

    LogFilters filters() {
        return new LogFilters(
                showsEndOfLog() ? requireNonNull(status).get(0) : Map.of(), administration.hostedService());
    }

    /** @param harm what is wrong with a server that has none */
    Finding gtids(String harm) {
        List<Fix> fixes = administration.toEnableGtids();
        return fixes.isEmpty()
                ? Finding.ok("gtids", "Every transaction has one.")
                : Finding.failure(
                        "gtids",
                        "Without gtid_mode=ON, the server does not give its transactions GTIDs. " + harm
                                + " Take each step on all servers that replicate together before the next, and let"
                                + " replicas catch up before the last.",
                        fixes);
    }

    static boolean lacksPrivilege(ServerErrorException refusal) {
        return refusal.code() == ErrorCode.ER_SPECIFIC_ACCESS_DENIED_ERROR;
    }

    Finding missingPrivileges() {
        return Finding.failure(
                PRIVILEGES,
                "The account may not read the binlog.",
                List.of(account.grantGlobally(administration.replicationPrivileges())));
    }

    private Finding logBin() {
        HostedService service = administration.hostedService();
        boolean logs = "ON".equals(administration.variable("log_bin"));
        // Only Aurora's writer serves the binlog, whatever a reader's log_bin says.
        if ("ON".equals(administration.variable("innodb_read_only")) && (!logs || service == HostedService.AURORA)) {
            throw new TransientException("The server at " + server.address() + " is a read-only instance without a"
                    + " binlog, as an Aurora reader is. That passes soon after a failover. If it lasts, connect to the"
                    + " cluster's writer endpoint.");
        }
        if (logs) {
            return requireNonNullElse(administration.unreadableLog(), Finding.ok("binlog", "The server writes one."));
        }
        if (service != null) {
            return Finding.failure(
                    "binlog", "log_bin is OFF, so the server writes no binlog. " + service.toEnableBinlog(), List.of());
        }
        return Finding.failure(
                "binlog",
                "log_bin is OFF, so the server writes no binlog. Restart it with these options, and a server_id that"
                        + " no server which replicates with it has.",
                List.of(
                        Fix.option("log_bin", "binlog"),
                        Fix.option("binlog_format", "ROW"),
                        Fix.option("server_id", "1")));
    }
}
