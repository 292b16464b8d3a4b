package dev.tailrace.sql.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Builds a document from SQL's own numbers. In JSON text, MySQL reads each fraction as a double, and a long one not even as
 * the nearest.
 */
final class JsonFromText {
    private static final Pattern TOKEN =
            Pattern.compile("(?<string>\"(?:[^\"\\\\]++|\\\\.)*+\")(?<key>:)?|(?<number>[-\\d][-+.\\de]*)|\\w+|\\S");

    /** Integers of 64 bits, and fractions whose digits a double holds as an integer, and that it prints alike. */
    private static final Pattern READ_EXACTLY = Pattern.compile("-?(\\d{1,18}|(?=.{3,16}$)\\d+\\.(0|\\d*[1-9]))");

    private JsonFromText() {}

    /** Null if the text itself would do. */
    static @Nullable String of(byte[] utf8, int offset, int length) {
        Matcher token = TOKEN.matcher(new String(utf8, offset, length, UTF_8));
        boolean needed = false;
        while (!needed && token.find()) {
            String number = token.group("number");
            needed = number != null && !READ_EXACTLY.matcher(number).matches();
        }
        if (!needed) {
            return null;
        }
        StringBuilder sql = new StringBuilder("CAST(");
        token.reset();
        while (token.find()) {
            sql.append(spell(token));
        }
        return sql.append(" AS JSON)").toString();
    }

    private static String spell(Matcher token) {
        String text = token.group();
        if (token.group("string") != null) {
            String literal = MySqlLiterals.of(token.group("string"));
            return token.group("key") == null ? "CAST(" + literal + " AS JSON)" : "JSON_UNQUOTE(" + literal + "),";
        } else if (token.group("number") != null) {
            return text.contains(".") && !text.contains("e") && printsADouble(text) ? text + "E0" : text;
        }
        return switch (text) {
            case "{" -> "JSON_OBJECT(";
            case "[" -> "JSON_ARRAY(";
            case "}", "]" -> ")";
            case ",", "true", "false", "null" -> text;
            default -> throw new IllegalArgumentException("The text is not JSON as MySQL prints it.");
        };
    }

    /** Whether these are the fewest digits that give some double. Any others were a DECIMAL's. */
    private static boolean printsADouble(String text) {
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        double nearest = Double.parseDouble(text);
        BigDecimal exact = new BigDecimal(nearest);
        int digits = number.precision();
        return (text.endsWith(".0") || !text.endsWith("0"))
                && exact.round(new MathContext(digits)).compareTo(number) == 0
                && (digits == 1 || exact.round(new MathContext(digits - 1)).doubleValue() != nearest);
    }
}
