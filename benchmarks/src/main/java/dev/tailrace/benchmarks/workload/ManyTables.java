package dev.tailrace.benchmarks.workload;

import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import java.util.function.ObjIntConsumer;

/** Transactions of one insert, into each table in turn, until each has a hundred rows. */
final class ManyTables implements Changes {
    private static final int ROWS_A_TABLE = 100;

    /** With more tables and its usual settings, the server would spend most of its time on opening them. */
    private static final int USUALLY_OPEN = 6000;

    private final ObjIntConsumer<Sql> createTables;

    /** @param createTables creates t1, t2 and so on, so many of them */
    ManyTables(ObjIntConsumer<Sql> createTables) {
        this.createTables = createTables;
    }

    @Override
    public void prepare(Server server, int rows) {
        try (Sql sql = Shop.connect(server)) {
            if (rows / ROWS_A_TABLE > USUALLY_OPEN) {
                int room = 2 * rows / ROWS_A_TABLE;
                sql.execute(
                        "SET GLOBAL innodb_file_per_table = OFF, innodb_buffer_pool_size = 4 << 30, table_definition_cache = "
                                + room + ", table_open_cache = " + room);
            }
            createTables.accept(sql, rows / ROWS_A_TABLE);
        }
    }

    @Override
    public void write(Server server, int rows) {
        try (Sql sql = Shop.connect(server)) {
            for (int id = 1; id <= ROWS_A_TABLE; id++) {
                // The values are worked out once for all tables, which keeps the statements short.
                sql.execute(
                        "SET sql_log_bin = 0",
                        "DELETE FROM events",
                        Shop.insertEvent(id),
                        "SET sql_log_bin = 1",
                        "FOR i IN 1.." + rows / ROWS_A_TABLE
                                + " DO EXECUTE IMMEDIATE CONCAT('INSERT INTO t', i, ' SELECT * FROM events'); END FOR");
            }
            // The log does not have this row, so no copy could.
            sql.execute("SET sql_log_bin = 0", "DELETE FROM events");
        }
    }
}
