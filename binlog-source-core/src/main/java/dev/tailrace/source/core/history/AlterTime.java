package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.link.Connection;
import dev.tailrace.source.core.link.Sql;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * When a table was last altered, by its server's clock.
 *
 * @param second since 1970; empty if the server does not tell
 * @param writtenSince whether the server says that the table was written to in a later second
 */
record AlterTime(OptionalLong second, boolean writtenSince, long serverId) {
    static final AlterTime UNKNOWN = new AlterTime(OptionalLong.empty(), false, -1);

    /** InnoDB moves the time of creation with each ALTER. Other engines move it only when they rebuild a table. */
    static AlterTime of(TableName table, Connection connection) {
        connection.execute("SET time_zone = '+00:00'");
        List<List<@Nullable String>> rows = connection.query(
                "SELECT FLOOR(UNIX_TIMESTAMP(CREATE_TIME)), UPDATE_TIME > CREATE_TIME, @@GLOBAL.server_id"
                        + " FROM information_schema.TABLES WHERE TABLE_SCHEMA = " + Sql.literal(table.database())
                        + " AND TABLE_NAME = " + Sql.literal(table.table())
                        + " AND ENGINE = 'InnoDB' AND CREATE_TIME IS NOT NULL");
        if (rows.size() != 1) {
            return UNKNOWN;
        }
        List<@Nullable String> row = rows.get(0);
        return new AlterTime(
                OptionalLong.of(Long.parseLong(requireNonNull(row.get(0)))),
                "1".equals(row.get(1)),
                Long.parseLong(requireNonNull(row.get(2))));
    }

    /** A replica keeps its source's stamps, which are of another clock. */
    boolean precedes(Event rows) {
        return second.isPresent() && rows.serverId() == serverId && rows.timestamp() > second.getAsLong();
    }

    boolean follows(long timestamp) {
        return second.isPresent() && timestamp < second.getAsLong();
    }
}
