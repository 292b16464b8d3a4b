package dev.tailrace.domain.table;

import java.text.Normalizer;

/**
 * The servers' case tables for the basic plane, as their differences from the JDK's. MySQL, and MariaDB before 11.5,
 * know the letters of Unicode 3; later MariaDB knows those of Unicode 14, and so does not agree with any JDK either.
 * Each string of ranges holds pairs of a first and a last character.
 */
public enum Letters {
    UNICODE_3(
            "",
            "\u0220\u0220\u023A\u024F\u0370\u037F\u03CF\u03CF\u03D8\u03D8\u03F4\u03FF\u048A\u048A\u04C0\u04C0"
                    + "\u04C5\u04C5\u04C9\u04C9\u04CD\u04CD\u04F6\u04F6\u04FA\u052F\u10A0\u1CBF\u1E9E\u1E9E"
                    + "\u1EFA\u1EFF\u2132\u2132\u2183\u2183\u2C00\uABBF"),
    UNICODE_14(
            "\u2C2F\u2C5F\uA7C0\uA7C1\uA7D0\uA7D1\uA7D6\uA7D7\uA7D8\uA7D9",
            "\u1C89\u1C8A\uA7CB\uA7CF\uA7D2\uA7D5\uA7DA\uA7F4");

    /** Short I, the scripts without case, and Greek letters with oxia: their marks count in utf8mb3_general_ci. */
    private static final String KEEP_THEIR_MARKS =
            "\u0419\u0419\u0439\u0439\u0600\u1DFF\u1F71\u1F71\u1F73\u1F73\u1F75\u1F75\u1F77\u1F77\u1F79\u1F79"
                    + "\u1F7B\u1F7B\u1F7D\u1F7D\u1FBB\u1FBB\u1FC9\u1FC9\u1FCB\u1FCB\u1FD3\u1FD3\u1FDB\u1FDB"
                    + "\u1FE3\u1FE3\u1FEB\u1FEB\u1FF9\u1FF9\u1FFB\u1FFB\u2000\uFFFF";

    /** Capitals, each with its small letter, that Java 17 lacks. */
    private final String newPairs;

    /** Ranges of letters that the servers pair with no other. */
    private final String unpaired;

    Letters(String newPairs, String unpaired) {
        this.newPairs = newPairs;
        this.unpaired = unpaired;
    }

    /** One spelling for all the names that any server may take for the same table, database or column. */
    public static String loosely(String name) {
        char[] spelled = name.toCharArray();
        for (int i = 0; i < spelled.length; i++) {
            spelled[i] = UNICODE_14.lower(UNICODE_14.upper(spelled[i]));
        }
        return new String(spelled);
    }

    public char lower(char letter) {
        return paired(letter, Character.toLowerCase(letter), 1);
    }

    public char upper(char letter) {
        boolean lunateSigma = letter == '\u03F2' && this == UNICODE_3;
        return lunateSigma ? 'Σ' : paired(letter, Character.toUpperCase(letter), 0);
    }

    /** What utf8mb3_general_ci compares: the capital, mostly without its accents. */
    public static char generalWeight(char letter) {
        if (letter >= 0x80 && !within(KEEP_THEIR_MARKS, letter)) {
            String parts = Normalizer.normalize(String.valueOf(letter), Normalizer.Form.NFD);
            if (parts.length() > 1 && Character.isLetter(parts.charAt(0))) {
                return UNICODE_3.upper(parts.charAt(0));
            }
        }
        return letter == 'ß' ? 'S' : UNICODE_3.upper(letter);
    }

    /** @param side which of a new pair is wanted */
    private char paired(char letter, char inJdk, int side) {
        if (letter < 0x80) {
            return inJdk;
        }
        int index = newPairs.indexOf(letter);
        if (index >= 0) {
            return newPairs.charAt(index - index % 2 + side);
        }
        return within(unpaired, letter) || within(unpaired, inJdk) ? letter : inJdk;
    }

    private static boolean within(String ranges, char letter) {
        for (int i = 0; i < ranges.length(); i += 2) {
            if (letter >= ranges.charAt(i) && letter <= ranges.charAt(i + 1)) {
                return true;
            }
        }
        return false;
    }
}
