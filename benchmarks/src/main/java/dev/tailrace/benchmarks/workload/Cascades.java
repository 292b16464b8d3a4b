package dev.tailrace.benchmarks.workload;

import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;

/**
 * Inserts orders with four items each, and then deletes half of the orders, which takes their items with them unlogged. Most
 * go in statements of 100, and the last tenth one by one.
 */
final class Cascades implements Changes {
    private static final int STEP = 100;

    @Override
    public void prepare(Server server, int rows) {
        server.execute("USE shop", Table.ITEMS.create());
    }

    @Override
    public void write(Server server, int rows) {
        int orders = rows * 2 / 11;
        int deleted = rows - 5 * orders;
        int inSteps = deleted * 9 / 10 / STEP * STEP;
        try (Sql sql = Shop.connect(server)) {
            for (int first = 1; first <= orders; first += STEP) {
                int last = Math.min(first + STEP - 1, orders);
                sql.execute(
                        "BEGIN",
                        Table.ORDERS.insert(first, last),
                        Table.ITEMS.insert(4 * first - 3, 4 * last),
                        "COMMIT");
            }
            for (int first = 1; first <= inSteps; first += STEP) {
                sql.execute("DELETE FROM orders WHERE id BETWEEN " + first + " AND " + (first + STEP - 1));
            }
            sql.execute("FOR i IN " + (inSteps + 1) + ".." + deleted + " DO DELETE FROM orders WHERE id = i; END FOR");
        }
    }
}
