package dev.tailrace.it.snapshot;

import dev.tailrace.it.server.Sql;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables whose rows are wide, so that few of them fill several chunks. Their ids are the multiples of ten. */
final class Items {
    static final int ROWS = 1500;

    /** Little is held in flight, so that a run keeps pace with its reader. TLS would take most of an emulated server's time. */
    static final String START = """
            sinks.out { start = snapshot, max-bytes-in-flight = 512 KiB }
            source { tls.mode = disabled, fetch-server-public-key = true }
            """;

    private Items() {}

    static void create(Sql sql, String table) {
        sql.execute(
                "CREATE TABLE " + table + " (id INT PRIMARY KEY, a INT, b INT, padding TEXT)",
                "INSERT INTO " + table + " SELECT 10 * n, 0, 0, REPEAT(CONCAT(n + 1000, ' '), 1200) FROM "
                        + numbers(ROWS));
    }

    /** A derived table whose column {@code n} counts from 0. */
    static String numbers(int count) {
        return "(SELECT 100 * high.n + low.n n FROM " + few((count + 99) / 100) + " high, " + few(100) + " low"
                + " WHERE 100 * high.n + low.n < " + count + ") numbers";
    }

    private static String few(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> "SELECT " + n + " n")
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
    }

    /** A write to rows all over the table, which leaves {@code step} in each. */
    static String randomChange(String table, Random random, int step) {
        int id = 10 * random.nextInt(ROWS);
        int free = 10 * random.nextInt(ROWS) + random.nextInt(1, 10);
        String some = random.ints(8, 0, ROWS).mapToObj(n -> n + "0").collect(Collectors.joining(", "));
        return switch (random.nextInt(6)) {
            case 0 ->
                "INSERT IGNORE INTO " + table + " (id, a, b, padding) VALUES (" + free + ", " + step + ", 0, 'new')";
            case 1 -> "DELETE FROM " + table + " WHERE id = " + id;
            case 2 -> "UPDATE IGNORE " + table + " SET id = " + free + " WHERE id = " + id;
            case 3 ->
                "UPDATE IGNORE " + table + " SET id = " + 10 * ROWS + " - id + 1, b = " + step + " WHERE id IN (" + some
                        + ")";
            case 4 -> "UPDATE " + table + " SET a = " + step + " WHERE id IN (" + some + ")";
            default -> "UPDATE " + table + " SET b = " + step + " WHERE id IN (" + some + ")";
        };
    }
}
