package dev.tailrace.engine.condition;

import dev.tailrace.engine.condition.Operand.Literal;
import dev.tailrace.engine.condition.Operand.Name;
import java.util.List;

/** A parsed condition. BETWEEN and the negated forms are spelled with the others. */
sealed interface Expression {
    record Constant(int outcome) implements Expression {}

    record And(List<Expression> parts) implements Expression {}

    record Or(List<Expression> parts) implements Expression {}

    record Not(Expression negated) implements Expression {}

    /** A column that stands alone, as a BOOL does. */
    record Flag(Name column) implements Expression {}

    record IsNull(Name column) implements Expression {}

    record Comparison(Name column, Operator operator, Operand other) implements Expression {}

    record In(Name column, List<Literal> values) implements Expression {}

    record Like(Name column, Literal pattern, char escape) implements Expression {}
}
