package dev.tailrace.it.mirror;

import dev.tailrace.it.mirror.MirrorTarget.MirroredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A family of tables that foreign keys join, several deep, and some loose ones for DDL that foreign keys forbid. All have the
 * columns id, code, parent, n and note, and any of random types.
 */
final class RandomSchema {
    static final String ROOT = "t0";
    static final String PARTITIONED = "parted";
    static final List<String> LOOSE = List.of("plain", "keyless", "myisam");

    private static final int CHILDREN = 7;
    private static final String CODE = "VARCHAR(12) COLLATE utf8mb4_general_ci";

    private final Random random;
    private final RandomTypes types;
    private final List<Child> children = new ArrayList<>();
    private final List<MirroredTable> mirrored = new ArrayList<>();

    /** How a child refers to its parent. */
    enum Link {
        BY_ID("parent", "id"),
        /** Rows match whatever their letter case. */
        BY_CODE("parent", "code"),
        /** The child's own key follows the parent's, so an update goes on to the grandchildren. */
        BY_OWN_KEY("id", "id");

        final String column;
        final String parentColumn;

        Link(String column, String parentColumn) {
            this.column = column;
            this.parentColumn = parentColumn;
        }
    }

    record Child(String name, String parent, Link link, boolean keyless) {}

    RandomSchema(Random random, RandomTypes types) {
        this.random = random;
        this.types = types;
        List<String> parents = new ArrayList<>(List.of(ROOT));
        for (int i = 1; i <= CHILDREN; i++) {
            String name = "t" + i;
            boolean keyless = i == CHILDREN || (i > 3 && random.nextInt(4) == 0);
            String parent = i <= 3 ? parents.get(i - 1) : pick(parents);
            Link link =
                    pick(List.of(Link.BY_ID, Link.BY_ID, Link.BY_ID, Link.BY_OWN_KEY, Link.BY_OWN_KEY, Link.BY_CODE));
            children.add(new Child(name, parent, keyless && link == Link.BY_OWN_KEY ? Link.BY_ID : link, keyless));
            if (!keyless) {
                parents.add(name);
            }
        }
        children.add(new Child("tree", "tree", Link.BY_ID, false));
        for (String table : tables()) {
            boolean leftOut =
                    table.equals(ROOT) ? random.nextBoolean() : parents.contains(table) && random.nextInt(12) == 0;
            if (!leftOut) {
                mirrored.add(new MirroredTable(
                        table, random.nextInt(12) == 0 ? List.of("id", "n") : List.of("id", "code", "parent", "n")));
            }
        }
    }

    RandomTypes types() {
        return types;
    }

    List<Child> children() {
        return children;
    }

    List<MirroredTable> mirrored() {
        return mirrored;
    }

    /** Parents come before their children. */
    List<String> tables() {
        List<String> tables = new ArrayList<>(List.of(ROOT, PARTITIONED));
        children.forEach(child -> tables.add(child.name));
        tables.addAll(LOOSE);
        return tables;
    }

    List<String> creation() {
        String keys = ", PRIMARY KEY (id), UNIQUE (code)";
        List<String> statements = new ArrayList<>(List.of(
                create(ROOT, "INT", keys),
                create("plain", "INT", ", PRIMARY KEY (id)"),
                create("keyless", "INT", ""),
                create("myisam", "INT", ", PRIMARY KEY (id)") + " ENGINE = MyISAM",
                create(PARTITIONED, "INT", ", PRIMARY KEY (id)")
                        + " PARTITION BY LIST (id MOD 2) (PARTITION p0 VALUES IN (0), PARTITION p1 VALUES IN (1))"));
        for (Child child : children) {
            statements.add(create(
                    child.name,
                    child.link == Link.BY_CODE ? CODE : "INT",
                    (child.keyless ? "" : keys) + ", " + foreignKey(child)));
        }
        return statements;
    }

    String create(String table, String parentType, String keys) {
        return "CREATE TABLE %s (id INT NOT NULL, code %s, parent %s, n DECIMAL(7,2), note INT%s)"
                .formatted(table, CODE, parentType, types.definitions() + keys);
    }

    /** With other actions each time. */
    String foreignKey(Child child) {
        List<String> actions = child.link == Link.BY_OWN_KEY
                ? List.of("CASCADE")
                : List.of("CASCADE", "CASCADE", "CASCADE", "SET NULL");
        return "CONSTRAINT fk_%s FOREIGN KEY (%s) REFERENCES %s (%s) ON DELETE %s ON UPDATE %s"
                .formatted(
                        child.name,
                        child.link.column,
                        child.parent,
                        child.link.parentColumn,
                        pick(actions),
                        pick(actions));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
