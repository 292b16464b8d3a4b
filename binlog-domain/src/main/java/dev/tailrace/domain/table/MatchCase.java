package dev.tailrace.domain.table;

import java.util.Comparator;

/** Where letter case counts in a name, as the key {@code match-case} says it. Names that count as one compare equal. */
public enum MatchCase implements Comparator<String> {
    FALSE,
    /** It is ignored only from A to Z, as in Debezium's regular expressions. */
    NON_ASCII,
    TRUE;

    /** One character for all that count as the same. */
    public char fold(char letter) {
        boolean counts = this == TRUE || (this == NON_ASCII && letter >= 0x80);
        return counts ? letter : Character.toLowerCase(Character.toUpperCase(letter));
    }

    public String fold(String name) {
        char[] letters = name.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = fold(letters[i]);
        }
        return new String(letters);
    }

    @Override
    public int compare(String one, String other) {
        for (int i = 0; i < Math.min(one.length(), other.length()); i++) {
            int order = fold(one.charAt(i)) - fold(other.charAt(i));
            if (order != 0) {
                return order;
            }
        }
        return one.length() - other.length();
    }
}
