package dev.tailrace.it.mirror;

import dev.tailrace.it.mirror.RandomSchema.Child;
import dev.tailrace.it.mirror.RandomSchema.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Statements that change rows. Ids are never used twice, so they are unique also where no key says so. */
final class RandomWrites {
    private static final String COLUMNS = " (id, code, parent, n) ";

    private final Random random;
    private final RandomSchema schema;
    private final boolean equalRows;
    private int lastId;

    RandomWrites(Random random, RandomSchema schema, boolean equalRows) {
        this.random = random;
        this.schema = schema;
        this.equalRows = equalRows;
    }

    List<String> next() {
        String table = schema.pick(schema.tables());
        if (!schema.types().isEmpty() && random.nextInt(3) == 0) {
            return ofWholeTables(table);
        }
        return switch (random.nextInt(12)) {
            case 0, 1 -> List.of("DELETE FROM " + table + someRows(2));
            case 2, 3 -> List.of("UPDATE " + table + " SET id = " + ++lastId + someRows(1));
            case 4 -> List.of("UPDATE " + table + " SET code = 'c" + ++lastId + "'" + someRows(1));
            case 5 -> List.of("UPDATE " + table + " SET n = " + number() + someRows(5));
            case 6 ->
                List.of("REPLACE INTO " + RandomSchema.ROOT + COLUMNS + "SELECT id, code, parent, " + number()
                        + " FROM " + RandomSchema.ROOT + someRows(1));
            case 7 ->
                List.of(
                        "SET foreign_key_checks = 0",
                        "DELETE FROM " + table + someRows(1),
                        "SET foreign_key_checks = 1");
            case 8 -> transaction();
            default -> inserts(table, 6);
        };
    }

    private List<String> ofWholeTables(String table) {
        return switch (random.nextInt(6)) {
            case 0 -> List.of("SET binlog_row_image = " + schema.pick(List.of("FULL", "FULL", "MINIMAL", "NOBLOB")));
            case 1 -> swapOfCodes(table);
            default -> List.of("UPDATE " + table + " SET " + schema.types().assignments() + someRows(9));
        };
    }

    private List<String> swapOfCodes(String table) {
        String set = "UPDATE " + table + " SET code = ";
        return List.of(
                "SET @a = (SELECT code FROM " + table + someRows(1) + "), @b = (SELECT code FROM " + table + someRows(1)
                        + ")",
                "BEGIN",
                set + "'passing' WHERE code = @a",
                set + "@a WHERE code = @b",
                set + "@b WHERE code = 'passing'",
                "COMMIT");
    }

    private List<String> transaction() {
        List<String> statements = new ArrayList<>(List.of("BEGIN"));
        for (int i = 0; i < 3; i++) {
            Child child = schema.pick(schema.children());
            statements.addAll(inserts(child.name(), 2));
            statements.add("DELETE FROM " + child.parent() + someRows(1));
        }
        statements.add(random.nextInt(4) == 0 ? "ROLLBACK" : "COMMIT");
        return statements;
    }

    List<String> inserts(String table, int rows) {
        Child child = schema.children().stream()
                .filter(any -> any.name().equals(table))
                .findFirst()
                .orElse(null);
        List<String> statements = new ArrayList<>();
        if (child == null || child.parent().equals(table)) {
            statements.add(IntStream.range(0, rows)
                    .mapToObj(i -> "(%d, 'c%<d', NULL, %s)".formatted(++lastId, number()))
                    .collect(Collectors.joining(", ", "INSERT INTO " + table + COLUMNS + "VALUES ", "")));
        }
        if (child != null) {
            statements.add(IntStream.range(0, rows)
                    .mapToObj(i -> "(" + selectChild(child) + ")")
                    .collect(Collectors.joining(
                            " UNION ALL ", "INSERT IGNORE INTO " + table + COLUMNS + "SELECT * FROM (", ") AS fresh")));
        }
        if (equalRows && (table.equals("keyless") || (child != null && child.keyless()))) {
            statements.add(
                    "INSERT IGNORE INTO " + table + COLUMNS + "SELECT id, code, parent, n FROM " + table + someRows(2));
        }
        return statements;
    }

    private String selectChild(Child child) {
        int id = ++lastId;
        return "SELECT %s AS a, 'c%d' AS b, %s AS c, %s AS d FROM %s%s"
                .formatted(
                        child.link() == Link.BY_OWN_KEY ? "id" : id,
                        id,
                        child.link() == Link.BY_CODE ? schema.pick(List.of("code", "UPPER(code)")) : "id",
                        number(),
                        child.parent(),
                        someRows(1));
    }

    private String someRows(int most) {
        return " ORDER BY MD5(id + " + random.nextInt(1_000_000) + ") LIMIT " + (1 + random.nextInt(most));
    }

    private String number() {
        return random.nextInt(100) + "." + random.nextInt(100);
    }
}
