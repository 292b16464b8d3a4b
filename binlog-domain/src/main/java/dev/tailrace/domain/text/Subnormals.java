package dev.tailrace.domain.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Predicate;

/**
 * Spells the floating-point numbers nearest to zero in the fewest digits that read back, as the servers do. Java and
 * Jackson never give fewer than two, so they spell 5e-324 as 4.9E-324.
 */
public final class Subnormals {
    private Subnormals() {}

    public static boolean include(double value) {
        return Math.abs(value) < Double.MIN_NORMAL && value != 0;
    }

    public static boolean include(float value) {
        return Math.abs(value) < Float.MIN_NORMAL && value != 0;
    }

    /** In Java's notation, as in {@code 5.0E-324}. */
    public static String spell(double value) {
        return shortest(new BigDecimal(value), digits -> Double.parseDouble(digits) == value);
    }

    public static String spell(float value) {
        return shortest(new BigDecimal(value), digits -> Float.parseFloat(digits) == value);
    }

    private static String shortest(BigDecimal exact, Predicate<String> readsBack) {
        for (int precision = 1; ; precision++) {
            String digits = exact.round(new MathContext(precision)).toString();
            if (readsBack.test(digits)) {
                return precision == 1 ? digits.replace("E", ".0E") : digits;
            }
        }
    }
}
