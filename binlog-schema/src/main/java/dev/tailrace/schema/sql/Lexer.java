package dev.tailrace.schema.sql;

import dev.tailrace.domain.source.Trait;
import java.util.Locale;

/** Cuts SQL into tokens on demand, so that a long statement costs only as much as is read of it. */
final class Lexer {
    private final String sql;
    private final Session session;
    private final String delimiter;
    private int position;
    private boolean inVersionedComment;

    Lexer(String sql, int start, String delimiter, Session session) {
        this.sql = sql;
        this.position = start;
        this.delimiter = delimiter;
        this.session = session;
    }

    /** After the last token, or before the delimiter. */
    int position() {
        return position;
    }

    Token next() {
        skipSpaceAndComments();
        if (position >= sql.length() || atDelimiter()) {
            return Token.END;
        }
        char first = sql.charAt(position);
        if (first == '`' || (first == '"' && session.has(SqlMode.ANSI_QUOTES))) {
            return quoted(Token.Kind.QUOTED_NAME, first);
        }
        if (first == '[' && session.server().has(Trait.OTHER_SERVERS_SYNTAX) && session.has(SqlMode.MSSQL)) {
            return quoted(Token.Kind.QUOTED_NAME, ']');
        }
        if (first == '\'' || first == '"') {
            return quoted(Token.Kind.STRING, first);
        }
        int start = position++;
        if (!isWordPart(first)) {
            String symbol = String.valueOf(first);
            return new Token(Token.Kind.SYMBOL, symbol, symbol, start, position);
        }
        boolean ascii = first < 0x80;
        while (isWordPart(at(position)) && !atDelimiter()) {
            ascii &= at(position++) < 0x80;
        }
        String word = sql.substring(start, position);
        // No word next to a dot is a keyword, nor one like "fırst" that only upper-cases to one.
        boolean qualifies = at(position) == '.' && isWordPart(at(position + 1));
        boolean name = !ascii || qualifies || (at(start - 1) == '.' && at(position) != '\'');
        return new Token(Token.Kind.WORD, word, name ? "" : word.toUpperCase(Locale.ROOT), start, position);
    }

    private boolean atDelimiter() {
        return sql.startsWith(delimiter, position);
    }

    private Token quoted(Token.Kind kind, char quote) {
        boolean escapes = kind == Token.Kind.STRING && !session.has(SqlMode.NO_BACKSLASH_ESCAPES);
        int start = position;
        StringBuilder text = new StringBuilder();
        for (position++; position < sql.length(); position++) {
            char next = sql.charAt(position);
            if (next == '\\' && escapes) {
                text.append(unescape(at(++position)));
            } else if (next != quote) {
                text.append(next);
            } else if (at(++position) == quote) {
                text.append(quote);
            } else {
                return new Token(kind, text.toString(), "", start, position);
            }
        }
        throw new NotUnderstoodException("a quote is never closed");
    }

    private static String unescape(char escaped) {
        return switch (escaped) {
            case '0' -> "\0";
            case 'b' -> "\b";
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case 'Z' -> "\u001A";
            case '%', '_' -> "\\" + escaped;
            default -> String.valueOf(escaped);
        };
    }

    private void skipSpaceAndComments() {
        while (position < sql.length() && !atDelimiter()) {
            char next = sql.charAt(position);
            if (next <= ' ') {
                position++;
            } else if (next == '#' || (next == '-' && at(position + 1) == '-' && at(position + 2) <= ' ')) {
                skipPast("\n");
            } else if (next == '/' && at(position + 1) == '*') {
                position += 2;
                enterComment();
            } else if (next == '*' && at(position + 1) == '/' && inVersionedComment) {
                position += 2;
                inVersionedComment = false;
            } else {
                return;
            }
        }
    }

    private void enterComment() {
        boolean mariaDb = session.server().has(Trait.MARIADB_COMMENTS);
        boolean mariaDbOnly = mariaDb && sql.startsWith("M!", position);
        if (!mariaDbOnly && at(position) != '!') {
            skipPast("*/");
            return;
        }
        position += mariaDbOnly ? 2 : 1;
        int version = commentVersion();
        // MariaDB passes over the versions of MySQL that came after the two parted.
        boolean foreign = mariaDb && !mariaDbOnly && version >= 50_700 && version <= 99_999;
        if (version <= session.server().version().number() && !foreign) {
            inVersionedComment = true;
        } else {
            skipPast("*/");
        }
    }

    private int commentVersion() {
        int digits = 0;
        while (digits < 6 && at(position + digits) >= '0' && at(position + digits) <= '9') {
            digits++;
        }
        if (digits < 5) {
            return 0;
        }
        position += digits;
        return Integer.parseInt(sql, position - digits, position, 10);
    }

    private void skipPast(String end) {
        int found = sql.indexOf(end, position);
        position = found < 0 ? sql.length() : found + end.length();
    }

    private char at(int index) {
        return index >= 0 && index < sql.length() ? sql.charAt(index) : '\0';
    }

    private static boolean isWordPart(char c) {
        return c >= 0x80 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }
}
