package dev.tailrace.engine.condition;

import dev.tailrace.engine.condition.Expression.And;
import dev.tailrace.engine.condition.Expression.Comparison;
import dev.tailrace.engine.condition.Expression.Constant;
import dev.tailrace.engine.condition.Expression.Flag;
import dev.tailrace.engine.condition.Expression.In;
import dev.tailrace.engine.condition.Expression.IsNull;
import dev.tailrace.engine.condition.Expression.Like;
import dev.tailrace.engine.condition.Expression.Not;
import dev.tailrace.engine.condition.Expression.Or;
import dev.tailrace.engine.condition.Operand.Literal;
import dev.tailrace.engine.condition.Operand.Literal.Kind;
import dev.tailrace.engine.condition.Operand.Name;
import java.util.ArrayList;
import java.util.List;

/** The grammar, with SQL's precedence. Runs of AND and of OR stay flat, so only parentheses and NOT recurse. */
final class ConditionParser {
    static final int MAX_DEPTH = 64;

    private final ConditionTokens tokens;

    ConditionParser(ConditionTokens tokens) {
        this.tokens = tokens;
    }

    Expression parse() {
        Expression whole = or(0);
        if (!tokens.atEnd()) {
            throw tokens.expected("AND or OR, or end the condition");
        }
        return whole;
    }

    private Expression or(int depth) {
        List<Expression> parts = new ArrayList<>();
        do {
            parts.add(and(depth));
        } while (tokens.accept("OR"));
        return parts.size() == 1 ? parts.get(0) : new Or(parts);
    }

    private Expression and(int depth) {
        List<Expression> parts = new ArrayList<>();
        do {
            parts.add(term(depth));
        } while (tokens.accept("AND"));
        return parts.size() == 1 ? parts.get(0) : new And(parts);
    }

    private Expression term(int depth) {
        if (depth > MAX_DEPTH) {
            throw tokens.refused("parentheses and NOT are nested more than " + MAX_DEPTH + " deep. Remove some.");
        }
        if (tokens.accept("NOT")) {
            return new Not(term(depth + 1));
        }
        if (tokens.accept("(")) {
            Expression inner = or(depth + 1);
            tokens.expect(")", "AND, OR or a closing parenthesis");
            return inner;
        }
        return predicate(tokens.operand());
    }

    private Expression predicate(Operand subject) {
        Operator operator = tokens.acceptOperator();
        if (operator != null) {
            return comparison(subject, operator, tokens.operand());
        }
        if (tokens.accept("IS")) {
            boolean negated = tokens.accept("NOT");
            tokens.expect("NULL", "NULL or NOT NULL after IS");
            return negatedIf(negated, new IsNull(column(subject)));
        }
        boolean negated = tokens.accept("NOT");
        if (tokens.accept("IN")) {
            return negatedIf(negated, in(subject));
        }
        if (tokens.accept("BETWEEN")) {
            return negatedIf(negated, between(subject));
        }
        if (tokens.accept("LIKE")) {
            return negatedIf(negated, like(column(subject)));
        }
        if (negated || !tokens.atTermEnd()) {
            throw tokens.expected(
                    negated ? "IN, BETWEEN or LIKE" : "a comparison such as =, or IN, BETWEEN, LIKE or IS");
        }
        return alone(subject);
    }

    private static Expression alone(Operand subject) {
        if (subject instanceof Literal literal) {
            if (literal.isNull()) {
                return new Constant(Outcomes.NULL);
            }
            if (literal.kind() == Kind.NUMBER && literal.text().matches("[01]")) {
                return new Constant(Outcomes.of(literal.text().equals("1")));
            }
        }
        return new Flag(column(subject));
    }

    private static Expression comparison(Operand left, Operator operator, Operand right) {
        return left instanceof Literal && right instanceof Name name
                ? new Comparison(name, operator.swapped(), left)
                : new Comparison(column(left), operator, right);
    }

    private Expression between(Operand subject) {
        Expression low = comparison(subject, Operator.AT_LEAST, tokens.operand());
        tokens.expect("AND", "AND and the upper end of BETWEEN");
        return new And(List.of(low, comparison(subject, Operator.AT_MOST, tokens.operand())));
    }

    private Expression in(Operand subject) {
        tokens.expect("(", "a list in parentheses after IN");
        List<Literal> values = new ArrayList<>();
        List<Expression> others = new ArrayList<>();
        do {
            Operand item = tokens.operand();
            if (subject instanceof Name && item instanceof Literal value && !value.isNull()) {
                values.add(value);
            } else {
                others.add(comparison(subject, Operator.EQUAL, item));
            }
        } while (tokens.accept(","));
        tokens.expect(")", "a comma or a closing parenthesis");
        if (!values.isEmpty()) {
            others.add(0, new In(column(subject), values));
        }
        return others.size() == 1 ? others.get(0) : new Or(others);
    }

    private Expression like(Name column) {
        Operand operand = tokens.operand();
        if (!(operand instanceof Literal pattern)) {
            throw operand.refused("the pattern of LIKE is a name. Write it in single quotes.");
        }
        return new Like(column, pattern, tokens.accept("ESCAPE") ? escape(tokens.operand()) : '\\');
    }

    private static char escape(Operand operand) {
        if (operand instanceof Literal literal
                && literal.kind() == Kind.STRING
                && literal.text().matches("[\\p{ASCII}&&[^%_]]")) {
            return literal.text().charAt(0);
        }
        throw operand.refused("ESCAPE needs one ASCII character other than % and _. Write one such as '!'.");
    }

    private static Name column(Operand operand) {
        if (operand instanceof Name name) {
            return name;
        }
        throw operand.refused(
                "a value is not compared with any column. Write a column's name bare or in backquotes, not in quotes.");
    }

    private static Expression negatedIf(boolean negated, Expression expression) {
        return negated ? new Not(expression) : expression;
    }
}
