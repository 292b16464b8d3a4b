package dev.tailrace.schema.sql;

/**
 * One word, quoted text or symbol.
 *
 * @param text without quotes and escapes
 * @param keyword an unquoted word in upper case, or a symbol; empty for anything else
 * @param start where it is in the text
 * @param end where what follows it is
 */
public record Token(Kind kind, String text, String keyword, int start, int end) {
    static final Token END = new Token(Kind.END, "", "", 0, 0);

    public enum Kind {
        /** A keyword, a name or digits. */
        WORD,
        QUOTED_NAME,
        STRING,
        SYMBOL,
        END
    }

    public boolean is(String word) {
        return keyword.equals(word);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }
}
