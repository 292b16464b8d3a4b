package dev.tailrace.migration.name;

import dev.tailrace.domain.table.MatchCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sets of names, each written as a string with two wildcards. */
enum Wildcards {
    /** As in Debezium. */
    IGNORING_CASE(MatchCase.NON_ASCII),
    /** As in Maxwell. */
    MATCHING_CASE(MatchCase.TRUE);

    // Unicode reserves both for this kind of use, so no name has them.
    /** Any characters. */
    static final char STAR = '\uFFFF';
    /** Any one character, for which our patterns have no sign. */
    static final char ANY = '\uFFFE';

    static final String ALL = String.valueOf(STAR);

    final MatchCase letters;

    Wildcards(MatchCase letters) {
        this.letters = letters;
    }

    static boolean isLiteral(String name) {
        return name.indexOf(STAR) < 0 && name.indexOf(ANY) < 0;
    }

    /** As short as it can be written. No name is empty, so {@code .+} is all of them. */
    static String shortest(String name) {
        String single = name.replaceAll(STAR + "+", ALL);
        return single.contains(ALL) && single.replace(ALL, "").equals(String.valueOf(ANY)) ? ALL : single;
    }

    /** If true, the first has every name of the second. */
    boolean covers(String wide, String narrow) {
        int w = 0;
        int n = 0;
        int lastStar = -1;
        int swallowed = 0;
        while (n < narrow.length()) {
            if (w < wide.length() && wide.charAt(w) == STAR) {
                lastStar = w++;
                swallowed = n;
            } else if (w < wide.length() && narrow.charAt(n) != STAR && admits(wide.charAt(w), narrow.charAt(n))) {
                w++;
                n++;
            } else if (lastStar >= 0) {
                w = lastStar + 1;
                n = ++swallowed;
            } else {
                return false;
            }
        }
        return wide.substring(w).replace(ALL, "").isEmpty();
    }

    /** The names that both have. */
    List<String> common(String one, String other) {
        return common(one, other, new HashMap<>());
    }

    private List<String> common(String one, String other, Map<List<String>, List<String>> known) {
        if (covers(other, one)) {
            return List.of(one);
        } else if (covers(one, other)) {
            return List.of(other);
        } else if (isLiteral(one) || isLiteral(other)) {
            return List.of();
        }
        List<String> result = known.get(List.of(one, other));
        if (result == null) {
            result = byFirstSign(one, other, known);
            known.put(List.of(one, other), result);
        }
        return result;
    }

    private List<String> byFirstSign(String one, String other, Map<List<String>, List<String>> known) {
        char a = one.charAt(0);
        char b = other.charAt(0);
        if (a != STAR && b == STAR) {
            return byFirstSign(other, one, known);
        }
        Set<String> all = new LinkedHashSet<>();
        if (a == STAR) {
            // Either the star ends here, or it takes in the other's first sign.
            String before = b == STAR ? ALL : "";
            common(one.substring(1), other, known).forEach(rest -> all.add(before + rest));
            common(one, other.substring(1), known).forEach(rest -> all.add(b + rest));
        } else if (admits(a, b) || admits(b, a)) {
            common(one.substring(1), other.substring(1), known).forEach(rest -> all.add((a == ANY ? b : a) + rest));
        }
        RegexExpansion.checkSize(all.size());
        List<String> widest = new ArrayList<>();
        for (String name : all) {
            if (widest.stream().noneMatch(kept -> covers(kept, name))) {
                widest.removeIf(kept -> covers(name, kept));
                widest.add(name);
            }
        }
        return widest;
    }

    private boolean admits(char wide, char narrow) {
        return wide == ANY || letters.fold(wide) == letters.fold(narrow);
    }
}
