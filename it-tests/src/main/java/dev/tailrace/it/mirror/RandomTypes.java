package dev.tailrace.it.mirror;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Columns of random types, and values for them that reach the ends of their ranges. */
public final class RandomTypes {
    /** A type, and then the values to choose among. */
    private static final String TYPES = """
            TINYINT | -128 | 127
            SMALLINT UNSIGNED | 0 | 65535
            MEDIUMINT | -8388608 | 8388607
            INT UNSIGNED | 1 | 4294967295
            BIGINT | -9223372036854775808 | 9223372036854775807
            BIGINT UNSIGNED | 2 | 18446744073709551615
            DECIMAL(65,30) | -0.000000007 | 12345678901234567890123456789012345.5 | 10000
            DECIMAL(5,5) | 0 | -0.99999 | 0.0001
            FLOAT | 0.1 | -3.4e38 | 16777215
            DOUBLE | 0.1 | -1.7976931348623157e308 | 5e-324
            BIT(10) | 0 | 513
            BIT(64) | 258 | ~0
            YEAR | 0 | 1901 | 2155
            DATE | '0000-00-00' | '0044-03-15' | '1582-10-10' | '9999-12-31'
            DATETIME(6) | '0000-00-00' | '1969-12-31 23:59:59.000001' | '9999-12-31 23:59:59.999999'
            TIMESTAMP(3) NULL | '0000-00-00' | '2024-02-29 04:05:06.120' | '2038-01-01'
            TIME(2) | '-838:59:59' | '-00:00:00.07' | '100:00:01.5'
            CHAR(3) CHARSET latin1 | '' | 'é' | 'a' | 'A'
            VARCHAR(40) | 'a ' | 'a' | '😀水' | '\\\\N'';-- "?{x}\\t\\n' | ''
            VARCHAR(4) CHARSET utf16 | '😀' | 'x'
            TEXT | REPEAT(MD5(1), 300) | 'NULL'
            BINARY(3) | x'00FF' | ''
            BLOB | x'005C27FF' | '' | REPEAT(x'FE', 9000)
            ENUM('a,b','it''s','2','1') | 'a,b' | 'it''s' | '1'
            SET('x','y"','NULL') | '' | 'x,y"' | 'NULL'
            JSON | '{"b": [1, 2.5, null], "a": "é\\\\n"}' | '"x"' | 'null'
            GEOMETRY | POINT(1, 2) | ST_GeomFromText('LINESTRING(0 0, 1 1.5)')
            """;

    private final Random random;
    private final List<List<String>> columns;

    private RandomTypes(Random random, List<List<String>> columns) {
        this.random = random;
        this.columns = columns;
    }

    /** At most so many different types. */
    public static RandomTypes some(Random random, int count) {
        List<List<String>> all = new ArrayList<>(
                TYPES.lines().map(line -> List.of(line.split(" \\| "))).toList());
        if (count > 0) {
            Collections.shuffle(all, random);
        }
        return new RandomTypes(random, all.subList(0, Math.min(count, all.size())));
    }

    /** Those that a partitioned table can have. */
    RandomTypes withoutSpatial() {
        return new RandomTypes(
                random,
                columns.stream()
                        .filter(column -> !column.get(0).equals("GEOMETRY"))
                        .toList());
    }

    boolean isEmpty() {
        return columns.isEmpty();
    }

    /** Each with a comma before it. */
    public String definitions() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> ", x" + i + " " + columns.get(i).get(0))
                .collect(joining());
    }

    /** What follows SET in an UPDATE of about half of the columns. */
    public String assignments() {
        return IntStream.range(0, columns.size())
                .filter(i -> i == 0 || random.nextBoolean())
                .mapToObj(i -> "x" + i + " = " + value(i))
                .collect(joining(", "));
    }

    /** A clause of ALTER TABLE that drops a column and adds it again, with a default if its type allows one. */
    String renewal() {
        int i = random.nextInt(columns.size());
        String type = columns.get(i).get(0);
        String value = value(i);
        boolean constant = !type.matches("TEXT|BLOB|JSON|GEOMETRY") && !value.startsWith("~");
        return "DROP x" + i + ", ADD x" + i + " " + type + (constant ? " DEFAULT " + value : "");
    }

    private String value(int column) {
        int choice = random.nextInt(columns.get(column).size());
        return choice == 0 ? "NULL" : columns.get(column).get(choice);
    }
}
