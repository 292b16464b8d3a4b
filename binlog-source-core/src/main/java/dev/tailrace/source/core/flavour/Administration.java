package dev.tailrace.source.core.flavour;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one flavour shows and changes what the checks look at. It reads the server's variables once. */
public abstract class Administration {
    private static final String SHARED_VARIABLES = "'log_bin', 'binlog_format', 'binlog_row_image',"
            + " 'binlog_row_metadata', 'binlog_checksum', 'binlog_expire_logs_seconds', 'expire_logs_days',"
            + " 'hostname', 'port', 'datadir', 'secure_timestamp', 'innodb_read_only'";

    protected final Connection connection;
    private final Map<String, String> variables;
    private final @Nullable HostedService hostedService;

    /** @param ownVariables names in quotes, with commas between them */
    protected Administration(Connection connection, String ownVariables) {
        this.connection = connection;
        variables = connection.show("GLOBAL VARIABLES WHERE Variable_name IN (" + SHARED_VARIABLES + ", "
                + HostedService.VARIABLES + ", " + ownVariables + ")");
        hostedService = HostedService.of(variables, connection.address());
    }

    /** The global value, or null if this version has no such variable. */
    public final @Nullable String variable(String name) {
        return variables.get(name);
    }

    /** Null for a server that its operator runs, as far as can be told. */
    public final @Nullable HostedService hostedService() {
        return hostedService;
    }

    /** Tells apart two servers that were given the same server id. */
    public final String installation() {
        return variable("hostname") + ":" + variable("port") + ":" + variable("datadir");
    }

    /** Whether the events that it logs as a replica keep the times that their origin gave them. */
    public final boolean keepsEventTimes() {
        return !"YES".equals(variable("secure_timestamp"));
    }

    /** Asks the server now. */
    public final boolean isReadOnly() {
        String value = connection.value("@@GLOBAL.read_only");
        return !"0".equals(value) && !"OFF".equals(value);
    }

    /** Changes a variable now, and for after a restart. The value is a word or a number. */
    public final List<Fix> change(String variable, String value) {
        return hostedService == null ? persist(variable, value) : List.of(hostedService.setting(variable, value));
    }

    protected List<Fix> persist(String variable, String value) {
        return List.of(changeForNow(variable, value), Fix.option(variable, value));
    }

    protected final Fix changeForNow(String variable, String value) {
        return hostedService == null
                ? Fix.sql("SET GLOBAL " + assignment(variable, value))
                : hostedService.setting(variable, value);
    }

    /** Changes a variable that the server reads only when it starts. */
    protected final Fix changeAtRestart(String variable, String value) {
        return hostedService == null ? Fix.option(variable, value) : hostedService.setting(variable, value);
    }

    /** @param variable as {@link Replication#variableHidingUpdates} gives it */
    public final Finding unloggedReplica(String variable, boolean inCluster) {
        return Finding.failure(
                "replica-log",
                (inCluster
                                ? "The server is a Galera node that need not log what is written on the other nodes. "
                                : "The server is a replica that does not log what it applies, so its binlog would never show those"
                                        + " transactions. ")
                        + (hostedService == null
                                ? "Restart it with this option."
                                : "Connect to its source or, if " + hostedService + " offers this setting, change it."),
                List.of(changeAtRestart(variable, "ON")));
    }

    public final List<Fix> toStartReplication() {
        return hostedService == null ? List.of(Fix.sql(startReplication())) : hostedService.toStartReplication();
    }

    protected static String assignment(String variable, String value) {
        return variable + " = " + (Character.isDigit(value.charAt(0)) ? value : "'" + value + "'");
    }

    /** What reading the log and asking for its end take, as GRANT lists it. */
    public abstract String replicationPrivileges();

    /** Empty if every transaction gets a GTID already. */
    public abstract List<Fix> toEnableGtids();

    /** The failure of a server whose binlog has a form that cannot be read; null for any other. */
    public @Nullable Finding unreadableLog() {
        return null;
    }

    /** Why the server could not tell which transactions are readable, or null if it can. */
    public abstract @Nullable Finding obstacleToFeed();

    /** The variable that makes the server log the statement behind each row change. */
    public abstract String originalSqlVariable();

    /** Whether the log shows what a foreign key does to child rows. */
    public abstract boolean logsCascades();

    /** Whether a GRANT reads {@code _} and {@code %} in a database's name as wildcards. */
    public abstract boolean grantsByPattern();

    /**
     * The status now of each source that the server replicates from, by column. Null if it seems to be a replica that is
     * not running, but the account may not look.
     */
    public abstract @Nullable List<Map<String, String>> channels();

    /** The filters that the server would apply as a replica, by the names of their options, even if it is none now. */
    public abstract Map<String, String> replicaFilters();

    /** What {@link #channels} takes, as GRANT lists it. */
    public abstract String channelsPrivilege();

    /** The statement that starts every channel. */
    protected abstract String startReplication();
}
