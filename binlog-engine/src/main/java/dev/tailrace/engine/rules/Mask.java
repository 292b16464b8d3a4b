package dev.tailrace.engine.rules;

/**
 * What a rule does to a column.
 *
 * @param length how many characters or bytes a truncated value keeps
 */
record Mask(Kind kind, int length) {
    static final Mask NONE = new Mask(Kind.NONE, 0);
    static final Mask HASH = new Mask(Kind.HASH, 0);
    static final Mask BLANK = new Mask(Kind.BLANK, 0);
    static final Mask DROP = new Mask(Kind.DROP, 0);

    /** From the one that shows most to the one that shows least. */
    enum Kind {
        NONE,
        TRUNCATE,
        HASH,
        BLANK,
        DROP
    }

    /** Of two rules for one column, the stricter wins. */
    Mask and(Mask other) {
        int order = kind == other.kind ? Integer.compare(other.length, length) : kind.compareTo(other.kind);
        return order >= 0 ? this : other;
    }

    /** Whether values that differ still differ afterwards. */
    boolean keepsApart() {
        return kind == Kind.NONE || kind == Kind.HASH;
    }

    @Override
    public String toString() {
        return switch (kind) {
            case NONE -> "kept";
            case TRUNCATE -> "cut to " + length;
            case HASH -> "hashed";
            case BLANK -> "blank";
            case DROP -> "dropped";
        };
    }
}
