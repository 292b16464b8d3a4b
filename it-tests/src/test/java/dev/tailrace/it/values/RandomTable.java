package dev.tailrace.it.values;

import dev.tailrace.it.values.RandomColumns.RandomColumn;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of random columns, and random changes to it. */
final class RandomTable {
    private static final int ROWS = 8;

    private final Ledger ledger;
    private final Random random;
    private final String name;
    private final List<RandomColumn> columns;

    /** Creates it. */
    RandomTable(Ledger ledger, RandomColumns types, Random random, String name) {
        this.ledger = ledger;
        this.random = random;
        this.name = name;
        columns = Stream.generate(types::next).limit(random.nextInt(5, 24)).toList();
        ledger.create(
                name,
                "revision INT, "
                        + join(
                                columns.size(),
                                i -> "c" + i + " " + columns.get(i).type()),
                random.nextInt(4) == 0 ? "ENGINE = MyISAM" : "");
    }

    void insertUpdateAndDelete() {
        ledger.change(
                name,
                "INSERT IGNORE INTO " + name + " VALUES "
                        + join(ROWS, row -> "(NULL, 0, " + join(columns.size(), this::value) + ")"),
                "UPDATE IGNORE " + name + " SET revision = 1, " + join(4, unused -> assignment())
                        + " WHERE id % 2 = 0 ORDER BY id",
                "DELETE FROM " + name + " WHERE id % 3 = 0 ORDER BY id");
    }

    private String assignment() {
        int column = random.nextInt(columns.size());
        return "c" + column + " = " + value(column);
    }

    private String value(int column) {
        return random.nextInt(8) == 0 ? "NULL" : columns.get(column).literal().get();
    }

    private static String join(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(", "));
    }
}
