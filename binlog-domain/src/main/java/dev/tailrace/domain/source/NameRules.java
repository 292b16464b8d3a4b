package dev.tailrace.domain.source;

import java.util.Locale;

/** How a server compares names. */
public final class NameRules {
    private final boolean foldsCase;

    private NameRules(boolean foldsCase) {
        this.foldsCase = foldsCase;
    }

    /** @param foldsCase whether it ignores the case of tables and databases, as {@code lower_case_table_names} makes it */
    public static NameRules of(ServerVersion server, boolean foldsCase) {
        return new NameRules(foldsCase);
    }

    /** Where the server is not known. */
    public static NameRules ofAnyServer(boolean foldsCase) {
        return new NameRules(foldsCase);
    }

    /** One spelling for all the names that any server may take for the same table, database or column. */
    public static String loosely(String name) {
        char[] letters = name.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = Character.toLowerCase(Character.toUpperCase(letters[i]));
        }
        return new String(letters);
    }

    public boolean foldsCase() {
        return foldsCase;
    }

    /** A table's or a database's name as the server logs it with rows. */
    public String fold(String name) {
        return foldsCase ? name.toLowerCase(Locale.ROOT) : name;
    }
}
