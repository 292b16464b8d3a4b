package dev.tailrace.migration.name;

import static dev.tailrace.migration.name.Wildcards.ALL;
import static dev.tailrace.migration.name.Wildcards.ANY;

import dev.tailrace.domain.error.ConfigurationException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Multiplies a regular expression of Java's out, into the {@link Wildcards} that together match the same. */
final class RegexExpansion {
    private static final int MOST_NAMES = 1000;
    private static final int LONGEST = 1000;
    private static final String START = "\uFDD0";
    private static final String END = "\uFDD1";
    private static final String ONE = String.valueOf(ANY);

    private final String regex;
    private final boolean matchCase;
    private int at;

    private RegexExpansion(String regex, boolean matchCase) {
        this.regex = regex;
        this.matchCase = matchCase;
    }

    /**
     * @param whole whether it must match the whole name, rather than some part of it
     * @throws ConfigurationException if no list of wildcards is its equal
     */
    static List<String> of(String regex, boolean whole, boolean matchCase) {
        try {
            Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new ConfigurationException("It is not a regular expression: " + e.getDescription() + ".", e);
        }
        if (regex.chars().filter(sign -> sign == '(').count() > MOST_NAMES / 10) {
            throw new ConfigurationException("It has over " + MOST_NAMES / 10 + " groups. Split it up.");
        }
        return new RegexExpansion(regex, matchCase)
                .alternatives().stream().map(name -> unanchored(name, whole)).toList();
    }

    static void checkSize(long names) {
        if (names > MOST_NAMES) {
            throw new ConfigurationException(
                    "It stands for over " + MOST_NAMES + " patterns. Write .* for the part that varies.");
        }
    }

    private static String unanchored(String name, boolean whole) {
        String bare = name.replaceAll("^" + START + "+|" + END + "+$", "");
        if (bare.contains(START) || bare.contains(END)) {
            throw new ConfigurationException("It has ^ or $ in the middle. Put a backslash before a $ in a name.");
        }
        return (whole || name.startsWith(START) ? "" : ALL) + bare + (whole || name.endsWith(END) ? "" : ALL);
    }

    private Set<String> alternatives() {
        Set<String> all = new LinkedHashSet<>();
        do {
            Set<String> sequence = Set.of("");
            while (at < regex.length() && "|)".indexOf(regex.charAt(at)) < 0) {
                sequence = joined(sequence, repeated());
            }
            all.addAll(sequence);
            checkSize(all.size());
        } while (next("\\|") != null);
        return all;
    }

    private Set<String> repeated() {
        int from = at;
        Set<String> atom = atom();
        Matcher count = next("(?:([*+?])|\\{(\\d{1,2})(?:,(\\d{1,2}))?})\\??");
        if (next("[*+{]") != null) {
            throw unsupported(from);
        } else if (count == null) {
            return atom;
        } else if (count.group(1) == null) {
            int least = Integer.parseInt(count.group(2));
            return times(atom, least, count.group(3) == null ? least : Integer.parseInt(count.group(3)));
        } else if (count.group(1).equals("?")) {
            return times(atom, 0, 1);
        } else if (atom.equals(Set.of(ONE))) {
            return Set.of(count.group(1).equals("*") ? ALL : ONE + ALL);
        }
        throw unsupported(from);
    }

    private Set<String> atom() {
        int from = at;
        if (!matchCase && next("\\(\\?i\\)") != null) {
            return Set.of("");
        } else if (next("\\((?:\\?:|\\?<\\w+>|(?!\\?))") != null) {
            Set<String> group = alternatives();
            at++;
            return group;
        }
        Matcher set = next("\\\\d|\\[(?!\\^)(?:[ -~&&[^\\[\\]\\\\]]|\\\\[d\\p{Punct}])++]");
        if (set != null) {
            Pattern members = Pattern.compile(set.group());
            return new LinkedHashSet<>(IntStream.rangeClosed(' ', '~')
                    .mapToObj(Character::toString)
                    .filter(members.asMatchPredicate())
                    .toList());
        }
        Matcher literal = next("\\\\Q(.*?)(?:\\\\E(?![*+?{])|$)|\\\\([^\\p{Alnum}])|([^\\\\.^$(\\[*+?{])");
        if (literal != null && literal.group(1) != null && !literal.group(1).contains("\\E")) {
            return Set.of(literal.group(1));
        } else if (literal != null && literal.group(1) == null) {
            return Set.of(literal.group(literal.group(2) != null ? 2 : 3));
        } else if (literal == null && next("[.^$]") != null) {
            return Set.of(regex.charAt(from) == '.' ? ONE : regex.charAt(from) == '^' ? START : END);
        }
        next("\\[[^]]*]|\\(\\?<?.|\\\\.|.");
        throw unsupported(from);
    }

    private static Set<String> times(Set<String> atom, int least, int most) {
        Set<String> all = new LinkedHashSet<>();
        Set<String> repeated = Set.of("");
        for (int count = 0; count <= most; count++) {
            repeated = count == 0 ? repeated : joined(repeated, atom);
            if (count >= least) {
                all.addAll(repeated);
            }
        }
        return all;
    }

    private static Set<String> joined(Set<String> heads, Set<String> tails) {
        checkSize((long) heads.size() * tails.size());
        Set<String> all = new LinkedHashSet<>();
        heads.forEach(head -> tails.forEach(tail -> all.add(head + tail)));
        if (all.stream().anyMatch(name -> name.length() > LONGEST)) {
            throw new ConfigurationException("It is longer than any name.");
        }
        return all;
    }

    /** Null if the text does not go on so. */
    private @Nullable Matcher next(String syntax) {
        Matcher matcher = Pattern.compile(syntax, Pattern.DOTALL).matcher(regex).region(at, regex.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private ConfigurationException unsupported(int from) {
        return new ConfigurationException("No pattern matches exactly what " + regex.substring(from, at)
                + " does. List the names, or write .* there if matching more does no harm.");
    }
}
