package dev.tailrace.domain.source;

import dev.tailrace.domain.table.Letters;

/** How a server compares names. It goes by one character at a time, so {@link String}'s case methods do not fit. */
public final class NameRules {
    private final Letters letters;
    private final boolean foldsCase;

    private enum Comparison {
        SMALL_LETTERS,
        CAPITALS,
        WITHOUT_ACCENTS
    }

    private NameRules(Letters letters, boolean foldsCase) {
        this.letters = letters;
        this.foldsCase = foldsCase;
    }

    /** @param foldsCase whether it ignores the case of tables and databases, as {@code lower_case_table_names} makes it */
    public static NameRules of(Dialect server, boolean foldsCase) {
        return new NameRules(server.has(Trait.UNICODE_14_NAMES) ? Letters.UNICODE_14 : Letters.UNICODE_3, foldsCase);
    }

    /** Where the server is not known: the rules of most. */
    public static NameRules ofAnyServer(boolean foldsCase) {
        return new NameRules(Letters.UNICODE_3, foldsCase);
    }

    public boolean foldsCase() {
        return foldsCase;
    }

    /** A table's or a database's name as the server logs it with rows. */
    public String fold(String name) {
        return foldsCase ? spell(name, letters, Comparison.SMALL_LETTERS) : name;
    }

    /** One spelling for the names that mean the same column, key or period. */
    public String foldColumn(String name) {
        return spell(name, letters, letters == Letters.UNICODE_3 ? Comparison.SMALL_LETTERS : Comparison.CAPITALS);
    }

    /** Whether the names mean the same column, key or period. */
    public boolean sameColumn(String one, String other) {
        return one.length() == other.length() && foldColumn(one).equals(foldColumn(other));
    }

    /** One spelling for the names that mean the same savepoint. */
    public String foldSavepoint(String name) {
        return spell(name, letters, letters == Letters.UNICODE_3 ? Comparison.WITHOUT_ACCENTS : Comparison.CAPITALS);
    }

    private static String spell(String name, Letters letters, Comparison comparison) {
        char[] spelled = name.toCharArray();
        for (int i = 0; i < spelled.length; i++) {
            if (comparison == Comparison.SMALL_LETTERS) {
                spelled[i] = letters.lower(spelled[i]);
            } else {
                spelled[i] = comparison == Comparison.CAPITALS
                        ? letters.upper(spelled[i])
                        : Letters.generalWeight(spelled[i]);
            }
        }
        return new String(spelled);
    }
}
