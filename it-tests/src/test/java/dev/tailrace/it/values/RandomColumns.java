package dev.tailrace.it.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Column types and SQL literals for them, drawn towards the edges of each type. */
final class RandomColumns {
    private static final List<String> INTEGERS = List.of("TINYINT", "SMALLINT", "MEDIUMINT", "INT", "BIGINT");
    private static final List<String> CHARACTERS = List.of(
            "a",
            "Z",
            " ",
            "\"",
            "\\",
            "'",
            "\n",
            "\t",
            "\0",
            "\u001f",
            "\u007f",
            "é",
            "€",
            "Ж",
            "水",
            "ｱ",
            "😀",
            "\u2028",
            "\uFEFF",
            "plain words, ");

    record RandomColumn(String type, Supplier<String> literal) {}

    private final Random random;
    private final ServerKind server;
    private final List<String> charsets;
    private final List<Supplier<RandomColumn>> kinds = new ArrayList<>(List.of(
            this::integer,
            this::integer,
            this::decimal,
            this::decimal,
            this::floating,
            this::bit,
            this::year,
            this::date,
            this::time,
            this::dateTime,
            this::timestamp,
            this::text,
            this::text,
            this::bytes,
            this::enumeration,
            this::set,
            this::geometry,
            this::json));

    RandomColumns(Random random, Database database) {
        this.random = random;
        charsets = database.column(
                "SELECT character_set_name FROM information_schema.character_sets WHERE character_set_name <> 'binary' ORDER BY 1");
        server = database.server().kind();
        if (server.isMariaDb()) {
            kinds.addAll(List.of(this::identifier, this::compressed));
        }
        if (server.isAtLeast(ServerKind.MYSQL_9) || server.isAtLeast(ServerKind.MARIADB_11_8)) {
            kinds.add(this::vector);
        }
    }

    RandomColumn next() {
        return pick(kinds).get();
    }

    private RandomColumn integer() {
        int size = random.nextInt(INTEGERS.size());
        int bits = size == 4 ? 64 : 8 * (size + 1);
        boolean unsigned = random.nextBoolean();
        BigInteger lowest =
                unsigned ? BigInteger.ZERO : BigInteger.TWO.pow(bits - 1).negate();
        return new RandomColumn(
                INTEGERS.get(size) + (unsigned ? " UNSIGNED" : ""),
                () -> lowest.add(bits(bits)).toString());
    }

    private RandomColumn decimal() {
        int precision = 1 + random.nextInt(pick(20, 65));
        int scale = random.nextInt(Math.min(precision, 30) + 1);
        return new RandomColumn(
                "DECIMAL(" + precision + "," + scale + ")",
                () -> pick("", "-") + "0" + digits(precision - scale) + "." + digits(scale) + "0");
    }

    private RandomColumn floating() {
        return random.nextBoolean()
                ? new RandomColumn(
                        "FLOAT",
                        () -> String.valueOf((double)
                                pick(Float.MAX_VALUE, Float.MIN_VALUE, 0.1f, 16777215f, finiteFloat(), finiteFloat())))
                : new RandomColumn("DOUBLE", this::doubleLiteral);
    }

    private RandomColumn bit() {
        int width = pick(1, 8, 9, 64, 1 + random.nextInt(64));
        return new RandomColumn("BIT(" + width + ")", () -> "b'" + bits(width).toString(2) + "'");
    }

    private RandomColumn year() {
        return new RandomColumn(
                "YEAR", () -> pick(0, 1901, 2155, 1901 + random.nextInt(255)).toString());
    }

    private RandomColumn date() {
        return new RandomColumn("DATE", () -> "'" + day() + "'");
    }

    private RandomColumn time() {
        int scale = random.nextInt(7);
        return new RandomColumn(
                "TIME(" + scale + ")",
                () -> "'" + pick("", "-")
                        + pick("838:59:59", "00:00:00" + fraction(scale), clock(838) + fraction(scale)) + "'");
    }

    private RandomColumn dateTime() {
        int scale = random.nextInt(7);
        return new RandomColumn(
                "DATETIME(" + scale + ")",
                () -> "'" + day() + " " + pick("00:00:00", "23:59:59", clock(24)) + fraction(scale) + "'");
    }

    private RandomColumn timestamp() {
        int scale = random.nextInt(7);
        return new RandomColumn(
                "TIMESTAMP(" + scale + ") NULL",
                () -> random.nextInt(6) == 0
                        ? "0"
                        : "FROM_UNIXTIME(" + pick(1, Integer.MAX_VALUE, 951_782_400, random.nextInt(Integer.MAX_VALUE))
                                + fraction(scale) + ")");
    }

    private RandomColumn text() {
        int length = pick(0, 1, 63, 64, 85, 86, 127, 128, 255);
        String charset = pick("utf8mb4", "latin1", pick(charsets), pick(charsets));
        String type = pick(
                "CHAR(" + length + ")",
                "VARCHAR(" + length + ")",
                "VARCHAR(300)",
                "TINYTEXT",
                "TEXT",
                "MEDIUMTEXT",
                "LONGTEXT");
        return new RandomColumn(
                type + " CHARACTER SET " + charset,
                () -> "CONVERT(" + quote(characters(pick(0, 1, 9, 60, 300))) + " USING " + charset + ")");
    }

    private RandomColumn bytes() {
        int length = pick(0, 1, 4, 16, 255);
        String type = pick(
                "BINARY(" + length + ")",
                "VARBINARY(" + length + ")",
                "VARBINARY(256)",
                "TINYBLOB",
                "BLOB",
                "MEDIUMBLOB",
                "LONGBLOB");
        return new RandomColumn(type, () -> hex(pick(0, 1, 2, 3, 255, 256)));
    }

    private RandomColumn enumeration() {
        int count = pick(1, 255, 256, 300);
        return new RandomColumn(
                "ENUM" + labels(count),
                () -> pick(0, 1, count, random.nextInt(count)).toString());
    }

    private RandomColumn set() {
        int count = pick(1, 8, 9, 17, 25, 33, 64);
        return new RandomColumn("SET" + labels(count), () -> bits(count).toString());
    }

    private RandomColumn geometry() {
        return new RandomColumn(
                "GEOMETRY",
                () -> "ST_GeomFromText('" + pick("POINT(10 20)", "LINESTRING(0 0,1.5 -2)", "POLYGON((0 0,4 0,4 4,0 0))")
                        + "', " + pick(0, 4326) + ")");
    }

    private RandomColumn json() {
        return new RandomColumn("JSON", () -> "JSON_ARRAY(" + jsonValue(3) + ", " + jsonValue(3) + ")");
    }

    private RandomColumn identifier() {
        RandomColumn inet6 = new RandomColumn("INET6", () -> hex(16));
        if (!server.isAtLeast(ServerKind.MARIADB)) {
            return inet6;
        }
        // The server refuses some UUIDs whose version is 8 or more.
        return pick(
                new RandomColumn("INET4", () -> hex(4)),
                inet6,
                new RandomColumn(
                        "UUID", () -> "'" + new UUID(bits(64).longValue() & ~0x8000L, bits(64).longValue()) + "'"));
    }

    private RandomColumn compressed() {
        String type = pick(
                "TEXT COMPRESSED",
                "BLOB COMPRESSED",
                "VARCHAR(255) COMPRESSED CHARACTER SET latin1",
                "VARCHAR(900) COMPRESSED",
                "VARBINARY(254) COMPRESSED");
        return new RandomColumn(type, () -> "REPEAT(" + quote(characters(2)) + ", " + pick(0, 1, 400) + ")");
    }

    /** Only MySQL takes fewer numbers than the column has room for. */
    private RandomColumn vector() {
        return new RandomColumn("VECTOR(3)", () -> {
            String whole = "1e38,-1e-37," + random.nextFloat();
            return vector(server, server.isMariaDb() ? whole : pick("1.5", "0.1,-2", whole));
        });
    }

    static String vector(ServerKind server, String numbers) {
        return (server.isMariaDb() ? "VEC_FromText" : "STRING_TO_VECTOR") + "('[" + numbers + "]')";
    }

    private String jsonValue(int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 8)) {
            case 0 -> pick("NULL", "TRUE", "FALSE");
            case 1 ->
                pick(
                                bits(pick(15, 16, 17, 31, 32, 33, 64)),
                                bits(pick(15, 16, 31, 32, 63)).negate())
                        .toString();
            case 2 -> doubleLiteral();
            case 3 -> quote(characters(pick(0, 5, 140)));
            case 4 -> pick("", "-") + "1" + digits(random.nextInt(25)) + "." + digits(1 + random.nextInt(20));
            case 5 -> "JSON_ARRAY(" + several(() -> jsonValue(depth - 1)) + ")";
            default -> "JSON_OBJECT(" + several(() -> quote(characters(3)) + ", " + jsonValue(depth - 1)) + ")";
        };
    }

    private String several(Supplier<String> item) {
        return Stream.generate(item).limit(random.nextInt(4)).collect(Collectors.joining(", "));
    }

    private String doubleLiteral() {
        double anywhere = Double.longBitsToDouble(random.nextLong(0x7FF0_0000_0000_0000L));
        double ordinary = Double.parseDouble("1" + digits(random.nextInt(17)) + "e" + random.nextInt(-34, 8));
        String literal = String.valueOf(
                pick(Double.MAX_VALUE, Double.MIN_VALUE, 2e23, 0.0, anywhere, ordinary, ordinary, -ordinary));
        return literal.contains("E") ? literal : literal + "E0";
    }

    private float finiteFloat() {
        return pick(1, -1) * Float.intBitsToFloat(random.nextInt(0x7F80_0000));
    }

    private String labels(int count) {
        // MySQL 5.7 garbles its own definition of two utf16 columns that have the same labels.
        int first = random.nextInt(10_000);
        return IntStream.range(first, first + count)
                        .mapToObj(i -> "'" + pick("v", "é", "it''s ") + i + "'")
                        .collect(Collectors.joining(",", "(", ")"))
                + " CHARACTER SET " + pick("utf8mb4", "latin1", "utf16");
    }

    private String day() {
        return pick(
                "0000-00-00",
                "9999-12-31",
                "0001-01-01",
                "1582-10-10",
                String.format(
                        Locale.ROOT, "%04d-%02d-%02d", random.nextInt(10_000), random.nextInt(13), random.nextInt(32)));
    }

    private String clock(int hours) {
        return random.nextInt(hours) + ":" + random.nextInt(60) + ":" + random.nextInt(60);
    }

    private String fraction(int scale) {
        return scale == 0 ? "" : "." + digits(scale);
    }

    private String digits(int count) {
        String alphabet = pick("0", "9", "0000000001", "0123456789");
        return IntStream.range(0, count)
                .mapToObj(i -> String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))))
                .collect(Collectors.joining());
    }

    /** Below two to the given power, and often at an end or the middle of that range. */
    private BigInteger bits(int count) {
        BigInteger middle = BigInteger.TWO.pow(count - 1);
        BigInteger highest = middle.shiftLeft(1).subtract(BigInteger.ONE);
        return pick(
                BigInteger.ZERO,
                middle.subtract(BigInteger.ONE),
                middle,
                highest,
                new BigInteger(count, random),
                new BigInteger(count, random));
    }

    private String hex(int length) {
        byte[] bytes = new byte[length];
        int zeros = pick(0, 3, 9);
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (random.nextInt(10) < zeros ? 0 : pick(0xFF, 0x20, random.nextInt()));
        }
        return "x'" + HexFormat.of().formatHex(bytes) + "'";
    }

    private String characters(int count) {
        return Stream.generate(() -> pick(CHARACTERS)).limit(count).collect(Collectors.joining());
    }

    private static String quote(String text) {
        return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
