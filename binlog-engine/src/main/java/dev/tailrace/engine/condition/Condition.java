package dev.tailrace.engine.condition;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.Column;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A condition on a row, in a part of SQL. Immutable. Errors give the place of a literal and never its value, which may
 * be what a rule is meant to keep out.
 */
public final class Condition {
    private final String text;
    private final Expression expression;
    private final Set<String> columns;

    private Condition(String text, Expression expression, Set<String> columns) {
        this.text = text;
        this.expression = expression;
        this.columns = Collections.unmodifiableSet(columns);
    }

    /** @throws ConfigurationException if the text is no condition, or is too long or too deep */
    public static Condition parse(String text) {
        ConditionTokens tokens = new ConditionTokens(text);
        return new Condition(text, new ConditionParser(tokens).parse(), tokens.names());
    }

    /** The words of any SQL expression that may be the names of columns. */
    public static List<String> namesIn(String expression) {
        return ConditionTokens.namesIn(expression);
    }

    /** The names as they are written, without backquotes, in the order of their first use. */
    public Set<String> columns() {
        return columns;
    }

    /**
     * @param columns gives the table's column for each of {@link #columns()}. The result does not keep it.
     * @throws ConfigurationException if a column's type does not suit what it is compared with
     */
    public RowTest bind(Function<String, Column> columns) {
        Check check = new Binder(columns).bind(expression);
        return row -> Outcomes.truth(check.outcomes(row));
    }

    @Override
    public String toString() {
        return text;
    }
}
