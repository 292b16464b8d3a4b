package dev.tailrace.engine.condition;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.engine.condition.Operand.Literal;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/**
 * A server compares a FLOAT(M,D) or DOUBLE(M,D) as if it were rounded to its decimals, and any other exactly. The binlog
 * does not tell them apart, so a value on which the two disagree cannot be judged.
 */
final class RoundedNumbers {
    private RoundedNumbers() {}

    /** The same predicate, except that it refuses what such a column would hold in place of one of the literals. */
    static Predicate<Value> guard(Column column, List<Literal> literals, Predicate<Value> predicate) {
        if (Family.of(column) != Family.APPROXIMATE) {
            return predicate;
        }
        Value[] doubtful = literals.stream()
                .filter(literal -> literal.kind() == Literal.Kind.NUMBER)
                .flatMapToDouble(literal -> storedInPlaceOf(new BigDecimal(literal.text()), column))
                .mapToObj(number -> new Value().approximate(number))
                .sorted(Value::compare)
                .toArray(Value[]::new);
        return value -> {
            if (Arrays.binarySearch(doubtful, value, Value::compare) >= 0) {
                throw new DecodeException("A value of " + Family.describe(column)
                        + " is only nearly a number in the condition, and servers differ in how they compare that. Use a"
                        + " bound between two values, as in > 9.985 for >= 9.99; or write 9.99e0 to compare exactly.");
            }
            return predicate.test(value);
        };
    }

    /** Empty if that is the number itself, or too far from it to count as equal. */
    private static DoubleStream storedInPlaceOf(BigDecimal literal, Column column) {
        double number = literal.doubleValue();
        double unit = Math.pow(10, literal.scale());
        // The servers' own arithmetic, which is not always the nearest double.
        double rounded = Math.floor(number) + Math.rint((number - Math.floor(number)) * unit) / unit;
        double stored = column.type().name() == TypeName.FLOAT ? (float) rounded : rounded;
        return stored != number && Math.abs(stored - number) < 0.5 / unit
                ? DoubleStream.of(stored)
                : DoubleStream.empty();
    }
}
