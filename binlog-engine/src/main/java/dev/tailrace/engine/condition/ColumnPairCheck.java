package dev.tailrace.engine.condition;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;

/** Compares two columns of a row. */
final class ColumnPairCheck implements Check {
    private final Value leftValue = new Value();
    private final boolean nullSafe;
    private final Check keepLeft;
    private final Check compareRight;
    private final Check rightIsNull;

    ColumnPairCheck(Column left, Operator operator, Column right) {
        nullSafe = operator == Operator.NULL_SAFE_EQUAL;
        keepLeft = new ColumnCheck(left, Outcomes.NULL, value -> {
            leftValue.keep(value);
            return true;
        });
        compareRight = new ColumnCheck(
                right,
                nullSafe ? Outcomes.FALSE : Outcomes.NULL,
                value -> operator.holds(Value.compare(leftValue, value)));
        rightIsNull = ColumnCheck.isNull(right);
    }

    @Override
    public int outcomes(Row row) {
        int left = keepLeft.outcomes(row);
        if (left == Outcomes.TRUE) {
            return compareRight.outcomes(row);
        }
        if (nullSafe) {
            return left == Outcomes.NULL ? rightIsNull.outcomes(row) : Outcomes.TRUE | Outcomes.FALSE;
        }
        return left == Outcomes.NULL || rightIsNull.outcomes(row) == Outcomes.TRUE ? Outcomes.NULL : Outcomes.ANY;
    }
}
