package dev.tailrace.engine.condition;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.engine.condition.Operand.Literal;
import dev.tailrace.engine.condition.Operand.Name;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Checks an expression against the types of a table's columns, and prepares all that does not depend on the row. */
final class Binder {
    private static final Comparator<Value> ORDER = Value::compare;

    private final Function<String, Column> columns;

    Binder(Function<String, Column> columns) {
        this.columns = columns;
    }

    Check bind(Expression expression) {
        if (expression instanceof Expression.And and) {
            return and(bindAll(and.parts()));
        }
        if (expression instanceof Expression.Or or) {
            return or(bindAll(or.parts()));
        }
        if (expression instanceof Expression.Not not) {
            Check negated = bind(not.negated());
            return row -> Outcomes.not(negated.outcomes(row));
        }
        if (expression instanceof Expression.Comparison comparison) {
            return comparison(comparison.column(), comparison.operator(), comparison.other());
        }
        if (expression instanceof Expression.In in) {
            return in(in.column(), in.values());
        }
        if (expression instanceof Expression.Like like) {
            return like(like.column(), like.pattern(), like.escape());
        }
        if (expression instanceof Expression.IsNull isNull) {
            return ColumnCheck.isNull(column(isNull.column()));
        }
        if (expression instanceof Expression.Flag flag) {
            return flag(flag.column());
        }
        return constant(((Expression.Constant) expression).outcome());
    }

    private Check[] bindAll(List<Expression> parts) {
        return parts.stream().map(this::bind).toArray(Check[]::new);
    }

    private static Check constant(int outcome) {
        return row -> outcome;
    }

    private static Check and(Check[] parts) {
        return row -> {
            int outcomes = Outcomes.TRUE;
            for (int i = 0; i < parts.length && outcomes != Outcomes.FALSE; i++) {
                outcomes = Outcomes.and(outcomes, parts[i].outcomes(row));
            }
            return outcomes;
        };
    }

    private static Check or(Check[] parts) {
        return row -> {
            int outcomes = Outcomes.FALSE;
            for (int i = 0; i < parts.length && outcomes != Outcomes.TRUE; i++) {
                outcomes = Outcomes.or(outcomes, parts[i].outcomes(row));
            }
            return outcomes;
        };
    }

    private Check comparison(Name name, Operator operator, Operand other) {
        if (!(other instanceof Literal literal)) {
            return pair(name, operator, (Name) other);
        }
        boolean nullSafe = operator == Operator.NULL_SAFE_EQUAL;
        if (literal.isNull()) {
            Column column = column(name);
            return nullSafe ? ColumnCheck.isNull(column) : constant(Outcomes.NULL);
        }
        Column column = comparable(name, operator);
        Value bound = new Literals(column).value(literal, operator);
        return new ColumnCheck(
                column,
                nullSafe ? Outcomes.FALSE : Outcomes.NULL,
                RoundedNumbers.guard(column, List.of(literal), value -> operator.holds(Value.compare(value, bound))));
    }

    private Check pair(Name leftName, Operator operator, Name rightName) {
        Column left = comparable(leftName, operator);
        Column right = comparable(rightName, operator);
        boolean floatWithDouble = Family.of(left) == Family.APPROXIMATE
                && left.type().name() != right.type().name();
        if (floatWithDouble || !Family.of(left).agreesWith(Family.of(right))) {
            throw leftName.refused(Family.describe(left) + " cannot be compared with " + Family.describe(right)
                    + ", because one would have to be converted. Compare each with a value.");
        }
        return new ColumnPairCheck(left, operator, right);
    }

    private Check in(Name name, List<Literal> list) {
        Column column = comparable(name, Operator.EQUAL);
        Literals literals = new Literals(column);
        Value[] sorted = list.stream()
                .map(literal -> literals.value(literal, Operator.EQUAL))
                .sorted(ORDER)
                .toArray(Value[]::new);
        return new ColumnCheck(
                column,
                Outcomes.NULL,
                RoundedNumbers.guard(column, list, value -> Arrays.binarySearch(sorted, value, ORDER) >= 0));
    }

    private Check like(Name name, Literal literal, char escape) {
        Column column = column(name);
        Family family = Family.of(column);
        if (!family.allowsLike()) {
            throw name.refused(Family.describe(column) + " cannot be matched with LIKE. " + family.remedy());
        }
        if (literal.isNull()) {
            return constant(Outcomes.NULL);
        }
        LikePattern pattern = new Literals(column).pattern(literal, escape);
        return new ColumnCheck(column, Outcomes.NULL, value -> value.matches(pattern));
    }

    private Check flag(Name name) {
        Column column = column(name);
        TypeName type = column.type().name();
        if (!type.isInteger() && type != TypeName.BIT) {
            throw name.refused(Family.describe(column) + " stands alone, which only an integer or a BIT can. "
                    + Family.of(column).remedy());
        }
        return comparison(name, Operator.NOT_EQUAL, new Literal(Literal.Kind.NUMBER, "0", name.start()));
    }

    private Column comparable(Name name, Operator operator) {
        Column column = column(name);
        Family family = Family.of(column);
        if (!family.allows(operator)) {
            throw name.refused(Family.describe(column) + " cannot be compared in this way. " + family.remedy());
        }
        return column;
    }

    private Column column(Name name) {
        return columns.apply(name.text());
    }
}
