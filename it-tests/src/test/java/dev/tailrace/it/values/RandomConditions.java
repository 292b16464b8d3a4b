package dev.tailrace.it.values;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** A table of boundary values, and random conditions on it. */
final class RandomConditions {
    private static final List<String> EQUALITIES = List.of("=", "!=", "<>", "<=>");
    private static final List<String> ALL_OPERATORS = List.of("=", "!=", "<=>", "<", "<=", ">", ">=");
    private static final List<String> UNORDERED = List.of("label", "uuid");
    private static final List<String> PIECES =
            List.of("%", "%", "%", "_", "_", "a", "a", "A", "b", "é", "😀", " ", ",", "\\%", "\\_", "!%", "\\\\\\\\");
    private static final String NUMBERS =
            "0|1|-1|TRUE|0.5|-0.5|127.5|9223372036854775807|9223372036854775808|-9223372036854775809|18446744073709551616";
    private static final String TEXTS = "''|'a'|'A'|'ab'|'a\\tb'|'a\\t'|'a\\0'|'é'|'a%'|'a_'|'a''b'|'a\\\\b'|'€'|'%'";
    private static final String DATES = "'0000-00-00'|'2019-04-00'|'1000-01-01'|'2024-02-29'|'9999-12-31'";

    /**
     * @param family columns of one family are compared with each other
     * @param others literals besides the stored values
     */
    record Sample(String name, String type, String family, List<String> stored, List<String> others) {
        boolean isText() {
            return family.equals("text") || family.equals("label");
        }
    }

    /** One condition, as we get it and as the server does. */
    record Spellings(String ours, String servers) {
        Spellings join(String operator, Spellings other) {
            return new Spellings(ours + operator + other.ours, servers + operator + other.servers);
        }

        Spellings within(String format) {
            return new Spellings(format.formatted(ours), format.formatted(servers));
        }
    }

    private final List<Sample> samples = new ArrayList<>();
    private final Random random;

    RandomConditions(long seed, boolean mariaDb) {
        random = new Random(seed);
        addNumbers();
        addTimes(mariaDb);
        addStrings(mariaDb);
    }

    private void addNumbers() {
        add("TINYINT", "exact", "-128|-1|0|1|127", NUMBERS);
        add("INT UNSIGNED", "exact", "0|1|2147483648|4294967295", NUMBERS);
        add(
                "BIGINT",
                "exact",
                "-9223372036854775808|-1|0|9007199254740993|9007199254740992|9223372036854775807",
                NUMBERS);
        add("BIGINT UNSIGNED", "exact", "0|1|9223372036854775807|9223372036854775808|18446744073709551615", NUMBERS);
        add("DECIMAL(5,2)", "exact", "-999.99|-0.01|0|0.5|1|127", NUMBERS + "|0.499|0.501|1.000");
        add(
                "DECIMAL(65,30)",
                "exact",
                "0|-1|0.000000000000000000000000000001|0.5|18446744073709551615|-" + "9".repeat(35),
                NUMBERS);
        add(
                "DECIMAL(20,0)",
                "exact",
                "1|999999999999999999|1000000000000000000|9223372036854775808|-99999999999999999999",
                NUMBERS);
        add("BIT(3)", "exact", "0|1|b'101'|7", "8|b'0'");
        add("BIT(64)", "exact", "0|1|9223372036854775808|18446744073709551615", "9223372036854775807|b'1'");
        add(
                "FLOAT",
                "float",
                "0|-0e0|0.5|-1.5|16777216|0.10000000149011612e0|3.4028234663852886E38",
                "0.1e0|0.3|16777217|1e-50");
        add(
                "DOUBLE",
                "double",
                "0|0.1|0.5|-1.5|5e-324|1.7976931348623157E308|9007199254740992",
                "9007199254740993|1e-1");
    }

    private void addTimes(boolean mariaDb) {
        // MySQL puts the zero timestamp after the dates before 1970.
        String early = mariaDb ? "'1969-12-31'" : "'1970-01-02'";
        add("YEAR", "year", "0|1901|2000|2155", "1900|2156|1999");
        add("DATE", "date", DATES, "'2024-02-29 00:00:00'|'2024-02-28 23:59:59.5'|'2024-02-29 00:00:01'");
        add("DATETIME", "date", DATES + "|'2024-02-29 23:59:59'", "'2024-02-29 23:59:58.999999'|'2024-02-29T23:59'");
        add(
                "DATETIME(6)",
                "date",
                DATES + "|'2024-02-29 00:00:00.000001'|'9999-12-31 23:59:59.999999'",
                "'2024-03-01'");
        add(
                "TIMESTAMP(3)",
                "instant",
                "'0000-00-00'|'1970-01-01 00:00:01'|'2024-02-29 12:00:00.5'|'2038-01-19 03:14:07.999'",
                early + "|'2040-01-01'|'2024-02-29 12:00:00.500001'");
        add(
                "TIMESTAMP",
                "instant",
                "'0000-00-00 00:00:00'|'1970-01-01 00:00:01'|'2024-02-29 12:00:00'",
                "'2024-02-29'");
        add("TIME", "time", "'-838:59:59'|'-00:00:01'|'00:00:00'|'24:00'|'838:59:59'", "'-00:00:01.0'|'9:30'");
        add("TIME(6)", "time", "'-00:00:00.000001'|'00:00:00'|'-00:00:01'|'100:00:00.25'", "'100:00:00.250000'");
    }

    private void addStrings(boolean mariaDb) {
        add("VARCHAR(9)", "text", TEXTS + "|'a '|'😀'|'\uFFFD'|'a😀b'", "'b'");
        add("CHAR(9)", "text", TEXTS, "'b'");
        add("TEXT CHARACTER SET latin1", "text", TEXTS + "|'a '", "'😀'");
        add("VARCHAR(9) CHARACTER SET utf16", "text", TEXTS + "|'😀'|'\uFFFD'", "'b'");
        add("ENUM('b','a','é','A b')", "label", "'b'|'a'|'é'|'A b'|''", "'a'");
        add("SET('b','a','é')", "label", "''|'a'|'b,a'|'b,a,é'|'é'", "'b,é'");
        add("BINARY(2)", "bytes", "x'0000'|x'6100'|'ab'|x'ff00'|'é'", "x'7fff'");
        add("BLOB", "bytes", "''|x'00'|'a'|x'6100'|'a '|0x80|'é'|'a%'", "x'ffff'");
        if (mariaDb) {
            add(
                    "UUID",
                    "uuid",
                    "'00000000-0000-0000-0000-000000000000'|'123e4567-e89b-12d3-a456-426655440000'",
                    "'123E4567-E89B-12D3-A456-426655440000'|'ffffffff-ffff-1fff-8fff-ffffffffffff'");
            add("INET4", "inet4", "'0.0.0.0'|'10.0.0.9'|'10.0.0.10'|'255.255.255.255'", "'128.0.0.0'");
            add(
                    "INET6",
                    "inet6",
                    "'::'|'::1'|'::1.2.3.4'|'::ffff:10.0.0.9'|'2001:db8::'|'ffff::1'",
                    "'2001:DB8:0::0'|'::ffff:a00:9'");
        }
    }

    List<Sample> samples() {
        return samples;
    }

    /** The first rows hold every value in turn. */
    String row(int id) {
        return samples.stream()
                .map(sample -> id < sample.stored.size() ? sample.stored.get(id) : orNull(pick(sample.stored)))
                .collect(joining(", ", "(" + id + ", ", ")"));
    }

    Spellings condition(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(8)) {
            case 0 -> condition(depth - 1).join(" AND ", condition(depth - 1));
            case 1 -> condition(depth - 1).join(" or ", condition(depth - 1));
            case 2 -> condition(depth - 1).within("NOT %s");
            case 3 -> condition(depth - 1).join(" OR ", condition(depth - 1)).within("(%s)");
            default -> predicate(pick(samples));
        };
    }

    private Spellings predicate(Sample sample) {
        String not = random.nextBoolean() ? " NOT" : "";
        boolean ordered = !UNORDERED.contains(sample.family);
        int form = random.nextInt(12);
        if (form == 4 && ordered) {
            List<String> ends = List.of(operand(sample, false), operand(sample, false));
            return spell(
                    sample.name + not + " BETWEEN " + String.join(" AND ", ends),
                    ends,
                    "%s (%2$s >= %3$s AND %2$s <= %4$s)".formatted(not, sample.name, ends.get(0), ends.get(1)));
        }
        if (form == 6 || form == 7) {
            List<String> items = Stream.generate(() -> operand(sample, true))
                    .limit(1 + random.nextInt(4))
                    .toList();
            return spell(
                    sample.name + not + " IN (" + String.join(", ", items) + ")",
                    items,
                    items.stream().map(item -> sample.name + " = " + item).collect(joining(" OR ", not + " (", ")")));
        }
        String operator = pick(ordered ? ALL_OPERATORS : EQUALITIES);
        String other = operand(sample, EQUALITIES.contains(operator));
        String text;
        if (form < 4 && (sample.isText() || sample.family.equals("bytes"))) {
            String pattern =
                    Stream.generate(() -> pick(PIECES)).limit(random.nextInt(4)).collect(joining("", "'", "'"));
            text = sample.name + not + " LIKE " + pattern + (form == 0 ? " ESCAPE '!'" : "");
        } else if (form == 5) {
            text = sample.name + " IS" + not + " NULL";
        } else {
            text = form == 8
                    ? other + " " + operator + " `" + sample.name + "`"
                    : sample.name + " " + operator + " " + other;
        }
        return new Spellings(text, text);
    }

    /** A NULL, a column or bits in IN or BETWEEN can make a server compare all the operands as doubles or text. */
    private Spellings spell(String text, List<String> operands, String asComparisons) {
        boolean mixed = operands.stream().anyMatch(operand -> operand.matches("NULL|b'.*|[a-z]+_\\d+"));
        return new Spellings(text, mixed ? asComparisons : text);
    }

    private String operand(Sample sample, boolean equality) {
        if (random.nextInt(6) == 0) {
            return pick(samples.stream()
                            .filter(other -> other.family.equals(sample.family))
                            .toList())
                    .name;
        }
        // Equality is refused with a number that no FLOAT can hold.
        boolean storedOnly = equality && sample.type.equals("FLOAT");
        return orNull(pick(storedOnly || random.nextBoolean() ? sample.stored : sample.others));
    }

    private String orNull(String value) {
        return random.nextInt(10) == 0 ? "NULL" : value;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void add(String type, String family, String stored, String others) {
        String name = type.toLowerCase(Locale.ROOT).replaceAll("\\W.*", "") + "_" + samples.size();
        samples.add(new Sample(name, type, family, List.of(stored.split("\\|")), List.of(others.split("\\|"))));
    }
}
