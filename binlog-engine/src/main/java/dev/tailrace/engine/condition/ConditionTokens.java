package dev.tailrace.engine.condition;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.engine.condition.Operand.Literal;
import dev.tailrace.engine.condition.Operand.Literal.Kind;
import dev.tailrace.engine.condition.Operand.Name;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Token;
import dev.tailrace.schema.sql.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cursor over a condition's text. It joins the lexer's tokens into numbers, operators and other literals. */
final class ConditionTokens {
    static final int MAX_LENGTH = 200_000;
    static final int MAX_NUMBER_LENGTH = 100;

    /** The default {@code sql_mode}. The version only bears on comments, which are refused. */
    private static final Session SESSION = Session.describing(new Dialect(new ServerVersion(false, 0), Set.of()), "");

    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?+(?![\\w$\\P{ASCII}])");
    private static final Pattern OPERATOR = Pattern.compile("<=>|<=|<>|>=|!=|[=<>]");
    private static final Pattern HEX = Pattern.compile("[xX]'(\\p{XDigit}*+)'|0x(\\p{XDigit}++)(?![\\w$\\P{ASCII}])");
    private static final Pattern BITS = Pattern.compile("[bB]'([01]{1,64})'");
    private static final Set<String> RESERVED =
            Set.of("AND", "OR", "NOT", "IN", "IS", "LIKE", "BETWEEN", "SELECT", "WHERE");

    private final String text;
    private final Tokens tokens;
    private final Set<String> names = new LinkedHashSet<>();

    static List<String> namesIn(String expression) {
        List<String> names = new ArrayList<>();
        for (Tokens all = new Tokens(expression, SESSION); !all.atEnd(); ) {
            Token token = all.next();
            if (token.isName() && !all.at("(")) {
                names.add(token.text());
            }
        }
        return names;
    }

    ConditionTokens(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new ConfigurationException("The condition has " + text.length() + " characters, and the limit is "
                    + MAX_LENGTH + ". Shorten it, as by writing ranges with BETWEEN.");
        }
        if (text.isBlank()) {
            throw new ConfigurationException(
                    "The condition is empty. Write one such as tenant_id = 7, or leave it out.");
        }
        this.text = text;
        refuseUnreadText();
        tokens = new Tokens(text, SESSION);
    }

    static ConfigurationException errorAt(int index, String reason) {
        return new ConfigurationException("At character " + (index + 1) + " of the condition, " + reason);
    }

    /** The lexer passes over comments and stops at a semicolon, either of which could hide half of a condition. */
    private void refuseUnreadText() {
        Tokens all = new Tokens(text, SESSION);
        int at = 0;
        while (true) {
            while (at < text.length() && text.charAt(at) <= ' ') {
                at++;
            }
            if (at == text.length()) {
                return;
            }
            try {
                if (all.atEnd() || all.peek().start() != at) {
                    throw errorAt(at, "there is a comment or a semicolon. A condition can have neither, so remove it.");
                }
            } catch (NotUnderstoodException e) {
                throw errorAt(at, "a quote is never closed. Close it, and double any quote within it.");
            }
            at = all.next().end();
        }
    }

    /** Those of the operands that have been read. */
    Set<String> names() {
        return names;
    }

    boolean atEnd() {
        return tokens.atEnd();
    }

    boolean atTermEnd() {
        return atEnd() || tokens.at(")") || tokens.at("AND") || tokens.at("OR");
    }

    boolean accept(String... keywords) {
        return tokens.accept(keywords);
    }

    void expect(String keyword, String expected) {
        if (!accept(keyword)) {
            throw expected(expected);
        }
    }

    ConfigurationException refused(String reason) {
        return errorAt(atEnd() ? text.length() : tokens.peek().start(), reason);
    }

    ConfigurationException expected(String what) {
        if (atEnd()) {
            return new ConfigurationException("The condition ends too soon. Add " + what + ".");
        }
        Token token = tokens.peek();
        // Anything else may be a value, with or without its quotes.
        boolean shown = token.kind() == Token.Kind.SYMBOL || RESERVED.contains(token.keyword());
        return refused((shown ? token.keyword() : "this") + " cannot come next. Write " + what + ".");
    }

    @Nullable
    Operator acceptOperator() {
        Matcher match = accept(OPERATOR);
        if (match == null) {
            return null;
        }
        return switch (match.group()) {
            case "=" -> Operator.EQUAL;
            case "<=>" -> Operator.NULL_SAFE_EQUAL;
            case "<" -> Operator.LESS;
            case "<=" -> Operator.AT_MOST;
            case ">" -> Operator.GREATER;
            case ">=" -> Operator.AT_LEAST;
            default -> Operator.NOT_EQUAL;
        };
    }

    Operand operand() {
        Literal literal = acceptLiteral();
        if (literal != null) {
            return literal;
        }
        Token token = tokens.peek();
        if (!token.isName() || RESERVED.contains(token.keyword())) {
            throw expected("a column or a value");
        }
        Name name = new Name(tokens.next().text(), token.start());
        if (tokens.at("(")) {
            throw name.refused("there is a function. A condition has none, so compare the column itself.");
        }
        if (tokens.at(".")) {
            throw name.refused("a name has a dot. Write a column without its table, and a value in single quotes.");
        }
        if (tokens.peek().kind() == Token.Kind.STRING) {
            throw name.refused("a word stands before a string. Put an operator between them, or remove the word."
                    + " Only x'0aff' with pairs of digits, and b'101' with up to 64, are written so.");
        }
        names.add(name.text());
        return name;
    }

    private @Nullable Literal acceptLiteral() {
        int start = tokens.peek().start();
        if (tokens.peek().kind() == Token.Kind.STRING) {
            return new Literal(Kind.STRING, tokens.next().text(), start);
        }
        if (accept("NULL")) {
            return new Literal(Kind.NULL, "", start);
        }
        if (tokens.at("TRUE") || tokens.at("FALSE")) {
            return new Literal(Kind.NUMBER, tokens.next().is("TRUE") ? "1" : "0", start);
        }
        Matcher match = accept(NUMBER);
        if (match != null) {
            if (match.end() - start > MAX_NUMBER_LENGTH || Double.isInfinite(Double.parseDouble(match.group()))) {
                throw errorAt(
                        start,
                        "a number has more than " + MAX_NUMBER_LENGTH
                                + " characters, or is larger than any DOUBLE. Shorten it.");
            }
            return new Literal(match.group(1) == null ? Kind.NUMBER : Kind.NUMBER_WITH_EXPONENT, match.group(), start);
        }
        match = accept(HEX);
        if (match != null) {
            String digits = match.group(match.group(1) == null ? 2 : 1);
            if (digits.length() % 2 != 0) {
                throw errorAt(start, "there is an odd number of hexadecimal digits. Write two for each byte.");
            }
            return new Literal(Kind.HEX, digits, start);
        }
        match = accept(BITS);
        return match == null ? null : new Literal(Kind.BITS, match.group(1), start);
    }

    /** Moves past the tokens that together match, if the next ones do. */
    private @Nullable Matcher accept(Pattern pattern) {
        Matcher match = pattern.matcher(text).region(tokens.peek().start(), text.length());
        if (atEnd() || !match.lookingAt()) {
            return null;
        }
        int last = 0;
        while (tokens.peek(last).end() < match.end()) {
            last++;
        }
        if (tokens.peek(last).end() > match.end()) {
            return null;
        }
        for (int i = 0; i <= last; i++) {
            tokens.next();
        }
        return match;
    }
}
