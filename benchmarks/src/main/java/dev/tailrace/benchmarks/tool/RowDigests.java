package dev.tailrace.benchmarks.tool;

import static java.util.Objects.requireNonNull;

import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Checks a mirror by each table's count, and by a sum of hashes over every value. Each server works out its own, in a
 * spelling that does not depend on the types that a tool has chosen.
 */
final class RowDigests {
    /** By table, each column's name with its {@code data_type} in the source. */
    private final Map<String, Map<String, String>> columns = new LinkedHashMap<>();

    private final Map<String, String> expected = new LinkedHashMap<>();

    RowDigests(Server source, List<String> tables) {
        tables.forEach(table -> columns.put(table, new LinkedHashMap<>()));
        try (Sql sql = source.connect()) {
            sql.execute("SET time_zone = '+00:00'");
            for (var row : sql.rows("SELECT table_name t, column_name c, data_type d FROM information_schema.columns"
                    + " WHERE table_schema = 'shop' ORDER BY ordinal_position")) {
                columns.getOrDefault(row.get("t"), new LinkedHashMap<>()).put(row.get("c"), row.get("d"));
            }
            tables.forEach(table -> expected.put(table, digest(sql, Destination.MARIADB, table)));
        }
    }

    /** A peer creates no table that it has no rows for. */
    void check(Destination destination, MirrorServer target) {
        try (Sql sql = target.connect()) {
            expected.forEach((table, digest) -> {
                String actual =
                        digest.startsWith("0 ") && !exists(sql, table) ? digest : digest(sql, destination, table);
                if (!actual.equals(digest)) {
                    throw new IllegalStateException(
                            "the count and hash of " + table + " are " + actual + ", not " + digest);
                }
            });
        }
    }

    static boolean exists(Sql sql, String table) {
        return !sql.column("SELECT 1 FROM information_schema.tables WHERE table_schema = 'shop' AND table_name = '"
                        + table + "'")
                .isEmpty();
    }

    /** The order with id 0 is older than the workload. */
    private String digest(Sql sql, Destination kind, String table) {
        StringJoiner values = new StringJoiner(", ");
        requireNonNull(columns.get(table))
                .forEach((name, type) ->
                        values.add(kind == Destination.POSTGRES ? inPostgres(name, type) : inMariaDb(name, type)));
        String hash = kind == Destination.POSTGRES
                ? "('x' || LEFT(MD5(array_to_string(ARRAY[" + values + "], '|')), 7))::bit(28)::int"
                : "CAST(CONV(LEFT(MD5(CONCAT_WS('|', " + values + ")), 7), 16, 10) AS SIGNED)";
        return sql.value(
                "SELECT CONCAT(COUNT(*), ' ', COALESCE(SUM(" + hash + "), 0)) FROM shop." + table + " WHERE id > 0");
    }

    private static String inMariaDb(String column, String type) {
        return switch (type) {
            case "double" -> "CAST(FLOOR(" + column + " * 1000) AS SIGNED)";
            case "datetime", "timestamp" -> "DATE_FORMAT(" + column + ", '%Y%m%d%H%i%s%f')";
            default -> "CONVERT(" + column + " USING utf8mb4)";
        };
    }

    private static String inPostgres(String column, String type) {
        return switch (type) {
            case "double" -> "FLOOR(" + column + " * 1000)::bigint::text";
            case "datetime", "timestamp" -> "to_char(" + column + "::timestamp, 'YYYYMMDDHH24MISSUS')";
            default -> column + "::text";
        };
    }
}
