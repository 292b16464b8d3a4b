package dev.tailrace.schema.sql;

import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A cursor over one statement. Keywords are given in upper case. Nothing here recurses, so nesting has no limit. */
public final class Tokens {
    private static final int OUTLINE_LENGTH = 300;

    private final String script;
    private final Lexer lexer;
    private final Session session;
    private final List<Token> ahead = new ArrayList<>();
    private Token passed = Token.END;

    public Tokens(String statement, Session session) {
        this(statement, 0, ";", session);
    }

    /** The statement of a script that runs from {@code start} to the next delimiter. */
    public Tokens(String script, int start, String delimiter, Session session) {
        this.script = script;
        this.lexer = new Lexer(script, start, delimiter, session);
        this.session = session;
    }

    public Session session() {
        return session;
    }

    /** How far the text has been read, which includes the tokens peeked at. */
    public int position() {
        return lexer.position();
    }

    public Token peek() {
        return peek(0);
    }

    public Token peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(lexer.next());
        }
        return ahead.get(distance);
    }

    public Token next() {
        Token token = ahead.isEmpty() ? lexer.next() : ahead.remove(0);
        passed = token.kind() == Token.Kind.END ? passed : token;
        return token;
    }

    /** The text from a token to the last one that has been passed. */
    public String textFrom(Token first) {
        return first.kind() == Token.Kind.END
                ? ""
                : script.substring(first.start(), Math.max(first.start(), passed.end()));
    }

    /** Whether nothing stands between the last token and the next, as within the number -1.5. */
    public boolean nextAdjoins() {
        return !atEnd() && peek().start() == passed.end();
    }

    public boolean atEnd() {
        return peek().kind() == Token.Kind.END;
    }

    /** Whether an item of a list ends here. */
    public boolean atItemEnd() {
        return atEnd() || at(",") || at(")");
    }

    /** Whether these keywords come next, in this order. */
    public boolean at(String... keywords) {
        for (int i = 0; i < keywords.length; i++) {
            if (!peek(i).is(keywords[i])) {
                return false;
            }
        }
        return true;
    }

    /** Moves past these keywords if they all come next. */
    public boolean accept(String... keywords) {
        boolean found = at(keywords);
        if (found) {
            passed = peek(keywords.length - 1);
            ahead.subList(0, keywords.length).clear();
        }
        return found;
    }

    /** Moves past one keyword if it is any of these. */
    public boolean acceptAny(String... keywords) {
        for (String keyword : keywords) {
            if (accept(keyword)) {
                return true;
            }
        }
        return false;
    }

    public void expect(String keyword) {
        if (!accept(keyword)) {
            throw unexpected();
        }
    }

    /** Only a name can come next, so a string is one too: a dump does not record that it was made with ANSI_QUOTES. */
    public String name() {
        if (!peek().isName() && peek().kind() != Token.Kind.STRING) {
            throw unexpected();
        }
        return next().text();
    }

    /** The value of an option, such as a charset or an engine, in lower case. */
    public String setting() {
        accept("=");
        return name().toLowerCase(Locale.ROOT);
    }

    public TableName tableName() {
        accept(".");
        String first = name();
        if (accept(".")) {
            return new TableName(first, name());
        }
        if (session.database().isEmpty()) {
            throw new NotUnderstoodException("it does not say which database " + first + " is in");
        }
        return new TableName(session.database(), first);
    }

    public long number() {
        try {
            long number = Long.parseLong(peek().text());
            next();
            return number;
        } catch (NumberFormatException e) {
            throw unexpected();
        }
    }

    /** Moves past one token, or past a pair of parentheses with all that they hold. */
    public void skip() {
        int depth = 0;
        do {
            Token token = next();
            if (token.kind() == Token.Kind.END) {
                throw unexpected();
            }
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        } while (depth > 0);
    }

    public void skipItem() {
        while (!atItemEnd()) {
            skip();
        }
    }

    /** Moves past the next such keyword outside parentheses, or to the end if there is none. */
    public boolean skipPast(String keyword) {
        while (!atEnd()) {
            if (accept(keyword)) {
                return true;
            }
            skip();
        }
        return false;
    }

    /** A string is never quoted in the reason, because it may be a secret. */
    public NotUnderstoodException unexpected() {
        return new NotUnderstoodException(
                switch (peek().kind()) {
                    case END -> "it is cut short";
                    case STRING -> "a string was not expected there";
                    default -> "\"" + peek().text() + "\" was not expected there";
                });
    }

    /** Whether its quotes are closed, and its backslashes are inside them or stand for NULL. */
    public static boolean isWellQuoted(String statement, Session session) {
        Tokens tokens = new Tokens(statement, session);
        try {
            while (!tokens.atEnd()) {
                if (tokens.next().is("\\") && !tokens.at("N")) {
                    return false;
                }
            }
            return true;
        } catch (NotUnderstoodException e) {
            return false;
        }
    }

    /** The start of a statement, for messages. Its strings are left out: one may be a FEDERATED table's password. */
    public static String outline(String statement, Session session) {
        Lexer lexer = new Lexer(statement, 0, ";", session);
        StringBuilder outline = new StringBuilder();
        try {
            int start = 0;
            for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
                if (lexer.position() > OUTLINE_LENGTH) {
                    outline.append(" ...");
                    break;
                }
                outline.append(
                        token.kind() == Token.Kind.STRING ? " '...'" : statement.substring(start, lexer.position()));
                start = lexer.position();
            }
        } catch (NotUnderstoodException e) {
            outline.append(" ...");
        }
        return outline.toString()
                .lines()
                .map(String::strip)
                .collect(Collectors.joining(" "))
                .strip();
    }
}
