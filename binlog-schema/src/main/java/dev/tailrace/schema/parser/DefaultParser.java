package dev.tailrace.schema.parser;

import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.schema.alter.DefaultSpec;
import dev.tailrace.schema.sql.Token;
import dev.tailrace.schema.sql.Tokens;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What follows DEFAULT or AS. MariaDB takes an expression without parentheses, whose words are no attributes. */
final class DefaultParser {
    private static final Set<String> NOW = Set.of("CURRENT_TIMESTAMP", "NOW", "LOCALTIME", "LOCALTIMESTAMP");
    private static final Set<String> LITERAL_PREFIXES = Set.of("B", "X", "N", "DATE", "TIME", "TIMESTAMP");

    private final Tokens tokens;

    DefaultParser(Tokens tokens) {
        this.tokens = tokens;
    }

    DefaultSpec value() {
        Token first = tokens.peek();
        if (tokens.accept("NULL")) {
            return DefaultSpec.of(ValueSource.NONE, tokens.session());
        } else if (tokens.acceptAny("TRUE", "FALSE")) {
            return constant(first.is("TRUE") ? "1" : "0", false);
        } else if (first.kind() == Token.Kind.STRING) {
            return constant(strings(), true);
        } else if (tokens.peek(1).kind() == Token.Kind.STRING
                && (LITERAL_PREFIXES.contains(first.keyword())
                        || first.keyword().startsWith("_"))) {
            tokens.next();
            String text = strings();
            return constant(first.is("B") && text.matches("[01]+") ? "0b" + text : null, false);
        } else if (atNumber()) {
            return constant(number(), false);
        }
        String expression = expression();
        return NOW.contains(first.keyword())
                ? DefaultSpec.of(ValueSource.CURRENT_TIMESTAMP, tokens.session())
                : new DefaultSpec(ValueSource.EXPRESSION, expression, false, tokens.session());
    }

    /** The text of an expression, without the parentheses that the syntax puts around it. */
    String expression() {
        Token first = tokens.peek();
        if (tokens.accept("CASE")) {
            tokens.skipPast("END");
        } else if (tokens.accept("NEXT", "VALUE", "FOR") || tokens.accept("PREVIOUS", "VALUE", "FOR")) {
            tokens.tableName();
        } else {
            tokens.skip();
            while (tokens.accept(".")) {
                tokens.skip();
            }
            if (first.isName() && tokens.at("(")) {
                tokens.skip();
            }
        }
        String text = tokens.textFrom(first);
        return first.is("(") ? text.substring(1, text.length() - 1).strip() : text;
    }

    private String strings() {
        StringBuilder text = new StringBuilder();
        while (tokens.peek().kind() == Token.Kind.STRING) {
            text.append(tokens.next().text());
        }
        return text.toString();
    }

    private boolean atNumber() {
        Token digits = tokens.peek(tokens.at("-") || tokens.at("+") ? 1 : 0);
        return digits.is(".")
                || (digits.kind() == Token.Kind.WORD
                        && Character.isDigit(digits.text().charAt(0)));
    }

    /** To the lexer, -1.5e-3 is six tokens. */
    private String number() {
        Token first = tokens.next();
        Token last = first.is("-") || first.is("+") ? tokens.next() : first;
        while (tokens.nextAdjoins()
                && (tokens.at(".")
                        || tokens.peek().kind() == Token.Kind.WORD
                        || ((tokens.at("-") || tokens.at("+"))
                                && last.text().toUpperCase(Locale.ROOT).endsWith("E")))) {
            last = tokens.next();
        }
        return tokens.textFrom(first);
    }

    private DefaultSpec constant(@Nullable String text, boolean quoted) {
        return new DefaultSpec(ValueSource.CONSTANT, text, quoted, tokens.session());
    }
}
