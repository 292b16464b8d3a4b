package dev.tailrace.schema.sql;

/**
 * One word, quoted text or symbol.
 *
 * @param text without quotes and escapes
 * @param keyword an unquoted word in upper case, or a symbol; empty for anything else
 */
public record Token(Kind kind, String text, String keyword) {
    static final Token END = new Token(Kind.END, "", "");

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
