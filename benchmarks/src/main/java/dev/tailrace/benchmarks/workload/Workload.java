package dev.tailrace.benchmarks.workload;

import dev.tailrace.it.server.Sql;
import java.util.Locale;

public enum Workload {
    /** Transactions of 1,000 rows: half of the changes are inserts, a quarter updates and a quarter deletes. */
    BULK(2_000_000) {
        @Override
        public void write(Sql sql, int rows) {
            int orders = rows / 2;
            for (int first = 1; first <= orders; first += 1000) {
                sql.execute("INSERT INTO orders SELECT " + Shop.ROW + " FROM seq_" + first + "_to_" + (first + 999));
            }
            for (int first = 1; first <= orders; first += 1000) {
                String change = first <= orders / 2
                        ? "UPDATE orders SET qty = qty + 1, total = total + 1"
                        : "DELETE FROM orders";
                sql.execute(change + " WHERE id BETWEEN " + first + " AND " + (first + 999));
            }
        }
    },
    /** Transactions of one insert. */
    SINGLE(500_000) {
        @Override
        public void write(Sql sql, int rows) {
            sql.execute("FOR seq IN 1.." + rows + " DO INSERT INTO events VALUES (" + Shop.ROW + "); END FOR");
        }
    },

    /** A table for a snapshot to copy. It has one row already, and the rest are left out of the log. */
    TABLE(5_000_000) {
        @Override
        public void write(Sql sql, int rows) {
            sql.execute("SET sql_log_bin = 0");
            for (int first = 1; first < rows; first += 50_000) {
                int last = Math.min(first + 49_999, rows - 1);
                sql.execute("INSERT INTO orders SELECT " + Shop.ROW + " FROM seq_" + first + "_to_" + last);
            }
        }
    };

    private final int fullSize;

    Workload(int fullSize) {
        this.fullSize = fullSize;
    }

    public int rows(int percent) {
        if (percent < 1 || percent > 100) {
            throw new IllegalArgumentException(
                    "--percent must be from 1 to 100, so that a workload fits one binlog file");
        }
        return fullSize / 100 * percent;
    }

    public abstract void write(Sql sql, int rows);

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
