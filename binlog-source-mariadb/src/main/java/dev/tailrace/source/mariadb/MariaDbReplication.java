package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.source.core.flavour.OffsetDump;
import dev.tailrace.source.core.flavour.Replication;
import dev.tailrace.source.core.link.Connection;
import dev.tailrace.source.core.link.Sql;
import org.jspecify.annotations.Nullable;

/** MariaDB takes its GTID position in a user variable, followed by the plain dump command. */
final class MariaDbReplication implements Replication {
    private static final int UNDERSTANDS_GTIDS = 4;
    private static final int SEND_ANNOTATIONS = 2;

    private final Connection connection;

    MariaDbReplication(Connection connection) {
        this.connection = connection;
    }

    @Override
    public String identity() {
        return "server_id " + value("@@GLOBAL.server_id");
    }

    @Override
    public String endOfLogStatement() {
        return "SHOW MASTER STATUS";
    }

    @Override
    public GtidPosition executed() {
        return MariaDbPosition.parse(requireNonNull(value("@@gtid_binlog_pos")));
    }

    @Override
    public GtidPosition parseGtids(String text) {
        return MariaDbPosition.parse(text);
    }

    @Override
    public @Nullable GtidPosition gtidsAt(FilePosition position) {
        String gtids = value("BINLOG_GTID_POS(" + Sql.literal(position.file()) + ", " + position.offset() + ")");
        return gtids == null ? null : MariaDbPosition.parse(gtids);
    }

    @Override
    public GtidPosition withUnlogged(GtidPosition logged) {
        return logged;
    }

    @Override
    public byte[] dumpFrom(FilePosition position, long serverId, boolean originalSql) {
        connection.execute("SET @mariadb_slave_capability = " + UNDERSTANDS_GTIDS);
        return OffsetDump.command(position, originalSql ? SEND_ANNOTATIONS : 0, serverId);
    }

    @Override
    public byte[] dumpAfter(GtidPosition gtids, long serverId, boolean originalSql) {
        connection.execute("SET @slave_connect_state = '" + MariaDbPosition.from(gtids) + "'");
        return dumpFrom(new FilePosition("", FilePosition.FIRST_EVENT), serverId, originalSql);
    }

    private @Nullable String value(String expression) {
        return connection.query("SELECT " + expression).get(0).get(0);
    }
}
