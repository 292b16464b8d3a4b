package dev.tailrace.it.mirror;

import static dev.tailrace.it.mirror.RandomSchema.LOOSE;
import static dev.tailrace.it.mirror.RandomSchema.PARTITIONED;

import dev.tailrace.it.mirror.RandomSchema.Child;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** DDL that changes rows without row events, and some that does not. Every kind comes once before any comes again. */
final class RandomAlterations {
    private final Random random;
    private final RandomSchema schema;
    private final RandomWrites writes;
    private final List<Supplier<List<String>>> kinds = new ArrayList<>();
    private int made;

    RandomAlterations(Random random, RandomSchema schema, RandomWrites writes, boolean mariaDb) {
        this.random = random;
        this.schema = schema;
        this.writes = writes;
        kinds.addAll(List.of(
                this::swap,
                this::rotate,
                this::exchangePartition,
                this::redefineForeignKey,
                () -> List.of("TRUNCATE " + schema.pick(LOOSE)),
                () -> recreate("DROP TABLE %1$s", "%2$s"),
                () -> recreate("RENAME TABLE %1$s TO aside", "%2$s", "DROP TABLE aside"),
                () -> alter(PARTITIONED, "TRUNCATE PARTITION p0"),
                () -> alter(PARTITIONED, "DROP PARTITION p1", "ADD PARTITION (PARTITION p1 VALUES IN (1))"),
                () -> alter(anyTable(), "MODIFY n DECIMAL(7," + random.nextInt(2) * 3 + ")"),
                () -> alter(anyTable(), "DROP n, ADD n DECIMAL(7,2) DEFAULT " + random.nextInt(9)),
                () -> alter(anyTable(), "CHANGE n note DECIMAL(7,2), CHANGE note n DECIMAL(7,2)"),
                () -> alter(anyTable(), "ADD currency CHAR(3) DEFAULT 'EUR' FIRST", "DROP currency"),
                () -> alter(anyTable(), "MODIFY note SMALLINT")));
        if (!schema.types().isEmpty()) {
            kinds.add(() -> alter(anyTable(), schema.types().renewal()));
            kinds.add(() -> alter(schema.pick(LOOSE), schema.types().renewal()));
            kinds.add(() -> alter(
                    anyTable(),
                    "CHANGE note remark BIGINT, ADD KEY by_n (n, remark)",
                    "CHANGE remark note BIGINT, DROP KEY by_n"));
        }
        if (mariaDb) {
            kinds.add(this::dropDuplicates);
            kinds.add(() -> List.of("SET STATEMENT max_statement_time = 100 FOR "
                    + keyedOrNot(schema.pick(LOOSE)).replace("CREATE", "CREATE OR REPLACE")));
        }
    }

    List<String> next() {
        if (made % kinds.size() == 0) {
            Collections.shuffle(kinds, random);
        }
        return kinds.get(made++ % kinds.size()).get();
    }

    private List<String> swap() {
        List<String> tables = new ArrayList<>(LOOSE);
        Collections.shuffle(tables, random);
        return List.of(
                "RENAME TABLE %1$s TO aside, %2$s TO %1$s, aside TO %2$s".formatted(tables.get(0), tables.get(1)));
    }

    private List<String> rotate() {
        List<String> statements = new ArrayList<>(List.of(keyedOrNot("spare")));
        statements.addAll(writes.inserts("spare", 5));
        statements.add("RENAME TABLE %1$s TO aside, spare TO %1$s".formatted(schema.pick(LOOSE)));
        statements.add("DROP TABLE aside");
        return statements;
    }

    private List<String> exchangePartition() {
        return List.of(
                "CREATE TABLE spare LIKE " + PARTITIONED,
                "ALTER TABLE spare REMOVE PARTITIONING",
                "INSERT INTO spare (id, n) VALUES (0, " + random.nextInt(9) + ")",
                "ALTER TABLE " + PARTITIONED + " EXCHANGE PARTITION p0 WITH TABLE spare",
                "DROP TABLE spare");
    }

    private List<String> redefineForeignKey() {
        Child child = schema.pick(schema.children());
        return List.of(
                "SET foreign_key_checks = 0",
                "ALTER TABLE %1$s DROP FOREIGN KEY fk_%1$s".formatted(child.name()),
                "ALTER TABLE " + child.name() + " ADD " + schema.foreignKey(child),
                "SET foreign_key_checks = 1");
    }

    private List<String> dropDuplicates() {
        String table = schema.pick(LOOSE);
        return List.of(
                "UPDATE " + table + " SET n = id MOD 7",
                "ALTER IGNORE TABLE " + table + " ADD UNIQUE once (n)",
                "ALTER TABLE " + table + " DROP KEY once");
    }

    private List<String> recreate(String... templates) {
        String table = schema.pick(LOOSE);
        String creation = keyedOrNot(table);
        return List.of(templates).stream()
                .map(template -> template.formatted(table, creation))
                .toList();
    }

    private String keyedOrNot(String table) {
        return schema.create(table, "INT", random.nextBoolean() ? ", PRIMARY KEY (id)" : "");
    }

    private String anyTable() {
        return schema.pick(schema.tables());
    }

    private static List<String> alter(String table, String... clauses) {
        return List.of(clauses).stream()
                .map(clause -> "ALTER TABLE " + table + " " + clause)
                .toList();
    }
}
