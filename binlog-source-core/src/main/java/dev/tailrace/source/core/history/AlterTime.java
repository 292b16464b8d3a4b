package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.source.core.server.Server;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * When a table was last altered, by its server's clock.
 *
 * @param second since 1970; empty if the server does not tell
 * @param whole false if only a bound: MySQL 8 keeps the time when a RENAME puts another table in this one's place
 */
record AlterTime(OptionalLong second, boolean whole, long serverId) {
    static final AlterTime UNKNOWN = new AlterTime(OptionalLong.empty(), false, -1);

    /** InnoDB moves the time of creation with each ALTER. Other engines move it only when they rebuild a table. */
    static AlterTime of(TableName table, Server server) {
        List<List<@Nullable String>> rows = server.connection()
                .query("SELECT FLOOR(UNIX_TIMESTAMP(CREATE_TIME)),  @@GLOBAL.server_id"
                        + " FROM information_schema.TABLES WHERE TABLE_SCHEMA = " + Sql.literal(table.database())
                        + " AND TABLE_NAME = " + Sql.literal(table.table())
                        + " AND ENGINE = 'InnoDB' AND CREATE_TIME IS NOT NULL");
        if (rows.size() != 1) {
            return UNKNOWN;
        }
        List<@Nullable String> row = rows.get(0);
        return new AlterTime(
                OptionalLong.of(Long.parseLong(requireNonNull(row.get(0)))),
                server.dialect().has(Trait.CREATE_TIME_FOLLOWS_NAME),
                Long.parseLong(requireNonNull(row.get(1))));
    }

    /** Whether the rows were surely written later. A replica keeps its source's stamps, which are of another clock. */
    boolean precedes(Event rows) {
        return whole && second.isPresent() && rows.serverId() == serverId && rows.timestamp() > second.getAsLong();
    }

    /** Whether the rows are stamped with an earlier second. */
    boolean follows(Event rows) {
        return second.isPresent() && rows.timestamp() < second.getAsLong();
    }

    /** Whether they are stamped with a later one, by whichever clock. */
    boolean seemsToPrecede(Event rows) {
        return second.isPresent() && rows.timestamp() > second.getAsLong();
    }
}
