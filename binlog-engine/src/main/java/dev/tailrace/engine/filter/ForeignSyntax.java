package dev.tailrace.engine.filter;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The ways in which other tools name tables: regular expressions, LIKE patterns, quotes and lists in one string. Taken
 * literally they would match nothing, and an exclusion that matches nothing lets its tables through.
 */
final class ForeignSyntax {
    private static final String SIGNS = "()[]{}|+?^%,\"'`";
    private static final int MOST_ALTERNATIVES = 50;

    private ForeignSyntax() {}

    static boolean isIn(String text) {
        boolean startsName = true;
        for (int i = 0; i < text.length(); i++) {
            char sign = text.charAt(i);
            char next = i + 1 < text.length() ? text.charAt(i + 1) : '.';
            boolean foreign = switch (sign) {
                case '\\' -> isAsciiLetter(next) || text.startsWith("..*", i + 1);
                case '.' -> text.startsWith("*\\.", i + 1);
                case '$' -> next == '.';
                case '/' -> startsName;
                default -> SIGNS.indexOf(sign) >= 0 || Character.isWhitespace(sign) || Character.isSpaceChar(sign);
            };
            if (foreign) {
                return true;
            }
            startsName = sign == '.';
            i += sign == '\\' ? 1 : 0;
        }
        return false;
    }

    private static boolean isAsciiLetter(char sign) {
        return sign < 128 && Character.isLetter(sign);
    }

    /** Our patterns for about the same tables, as far as they can be worked out. They may be malformed. */
    static List<String> translate(String text) {
        String plain = text.replaceAll("^\\[(?=[\"'])|(?<=[\"'])]$|\\(\\?i\\)|[\"'`/]", "")
                .replace("(?:", "(")
                .replace("[.]", "\\.")
                .replaceAll("(?:\\\\[dwS]|\\[[^]]*])(?:[*+?]|\\{[\\d,]+})?|%", "*");
        Set<String> patterns = new LinkedHashSet<>();
        String database = "";
        for (String entry : plain.split("[,\\s]+")) {
            for (String alternative : alternatives(entry)) {
                String pattern = withOurWildcards(alternative);
                // As in shop.users,orders
                pattern = pattern.contains(".") ? pattern : database + pattern;
                database = pattern.substring(0, pattern.indexOf('.') + 1);
                patterns.add(pattern);
            }
        }
        return List.copyOf(patterns);
    }

    /** Multiplies the groups out, innermost first. Empty if there are too many to show. */
    private static List<String> alternatives(String expression) {
        Matcher group = Pattern.compile("\\(([^()]*)\\)(\\?)?").matcher(expression);
        if (!group.find()) {
            return List.of(expression.split("\\|"));
        }
        Set<String> all = new LinkedHashSet<>();
        for (String choice : (group.group(1) + (group.group(2) == null ? "" : "|")).split("\\|", -1)) {
            List<String> more =
                    alternatives(expression.substring(0, group.start()) + choice + expression.substring(group.end()));
            all.addAll(more);
            if (more.isEmpty() || all.size() > MOST_ALTERNATIVES) {
                return List.of();
            }
        }
        return List.copyOf(all);
    }

    /** The dot between the names is the escaped one, or else the first that does not begin the text. */
    private static String withOurWildcards(String expression) {
        String[] names = expression.split(expression.contains("\\.") ? "\\\\\\." : "(?<!^)(?<!^\\^)\\.", 2);
        StringJoiner pattern = new StringJoiner(".");
        for (String name : names) {
            pattern.add(name.replaceAll("^\\^|\\$$", "")
                    .replaceAll("\\.[*+]|^\\+$|\\?", "*")
                    .replaceAll("\\*+", "*"));
        }
        return pattern.toString();
    }
}
