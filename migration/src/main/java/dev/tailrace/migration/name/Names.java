package dev.tailrace.migration.name;

import static dev.tailrace.migration.name.Wildcards.ALL;
import static dev.tailrace.migration.name.Wildcards.ANY;
import static dev.tailrace.migration.name.Wildcards.STAR;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A set of databases, tables or columns: one, two or three names with wildcards.
 *
 * <p>A regular expression sees the names joined by dots, and its {@code .} and {@code .*} can match those dots too. So
 * {@code shop.log.*} also has every table of a database {@code shop_log}. Each way of placing the dots gives a set of
 * its own. A name can have dots too, so {@code .*\.log} also has the table {@code old.log}.
 *
 * @param regex what it was made from, for messages
 */
public record Names(List<String> parts, String regex, boolean matchCase) {
    public static final Names EVERY_TABLE = new Names(List.of(ALL, ALL), ".*", false);

    private static final List<String> FORMS = List.of("DATABASE", "DATABASE.TABLE", "DATABASE.TABLE.COLUMN");
    private static final Pattern DOTTED_ENDING = Pattern.compile("\\.[^" + ALL + ANY + "]*$");

    public static Names database(String name) {
        return new Names(List.of(name), name, false);
    }

    /** All that a regular expression matches as a whole, when it sees so many names joined by dots. For keeping out. */
    public static List<Names> matching(String regex, int names) {
        return read(regex, names, UnaryOperator.identity());
    }

    /** The same for letting in: a dot is taken for part of a name only where it can be nothing else. */
    public static List<Names> meantBy(String regex, int names) {
        return read(regex, names, readings -> {
            List<List<String>> plain = readings.stream()
                    .filter(parts -> parts.stream().noneMatch(part -> part.contains(".")))
                    .toList();
            return plain.isEmpty() ? readings : plain;
        });
    }

    private static List<Names> read(String regex, int names, UnaryOperator<List<List<String>>> chosen) {
        List<Names> all = expand(regex, true, false).stream()
                .flatMap(text -> chosen.apply(splits(text, names).toList()).stream())
                .map(parts -> new Names(parts, regex, false))
                .toList();
        if (all.isEmpty()) {
            throw new ConfigurationException(
                    "'" + regex + "' matches no " + FORMS.get(names - 1) + ". Correct it, or remove it.");
        }
        return widest(all.stream().map(each -> each.joinedWith(all)).toList());
    }

    /** In {@code shop..*}, the databases {@code shop} and {@code shop.+} add up to what a pattern can say. */
    private Names joinedWith(List<Names> others) {
        Names without = withDatabase(parts.get(0).replaceFirst(ANY + ALL + "$", ""));
        boolean complete = !without.equals(this) && others.stream().anyMatch(other -> other.covers(without));
        return complete ? withDatabase(without.parts.get(0) + ALL) : this;
    }

    /** The single names that a regular expression matches as a whole. They may have dots. */
    public static List<Names> single(String regex) {
        return singles(regex, true, false);
    }

    /** The single names in which a regular expression finds a match, in its own letter case. */
    public static List<Names> containing(String regex) {
        return singles(regex, false, true);
    }

    private static List<Names> singles(String regex, boolean whole, boolean matchCase) {
        return widest(expand(regex, whole, matchCase).stream()
                .filter(text -> !text.isEmpty())
                .map(text -> new Names(List.of(Wildcards.shortest(text)), regex, matchCase))
                .toList());
    }

    private static List<String> expand(String regex, boolean whole, boolean matchCase) {
        try {
            return RegexExpansion.of(regex, whole, matchCase);
        } catch (ConfigurationException e) {
            throw new ConfigurationException("'" + regex + "' cannot be translated. " + e.getMessage(), e);
        }
    }

    private static Stream<List<String>> splits(String text, int names) {
        if (names == 1) {
            return text.isEmpty() ? Stream.empty() : Stream.of(List.of(Wildcards.shortest(text)));
        }
        return IntStream.range(0, text.length())
                .filter(at -> text.charAt(at) == '.' || text.charAt(at) == ANY || text.charAt(at) == STAR)
                .boxed()
                .flatMap(at -> {
                    // A star goes on at both sides of the dot.
                    int width = text.charAt(at) == STAR ? 0 : 1;
                    return splits(text.substring(0, at + 1 - width), 1)
                            .flatMap(head -> splits(text.substring(at + width), names - 1)
                                    .map(tail -> concat(head, tail)));
                });
    }

    /** Without those that another covers. */
    public static List<Names> widest(Collection<Names> all) {
        Map<String, Names> distinct = new LinkedHashMap<>();
        all.forEach(names -> distinct.putIfAbsent(names.identity(), names));
        List<Names> wild =
                distinct.values().stream().filter(names -> !names.isLiteral()).toList();
        List<Names> kept = new ArrayList<>(distinct.values());
        // One at a time, or two spellings of one set would remove each other.
        for (Names wide : wild) {
            if (kept.contains(wide)) {
                kept.removeIf(names -> !names.equals(wide) && wide.covers(names));
            }
        }
        return kept;
    }

    /** The same for all spellings that differ only in a letter case that does not count. */
    public String identity() {
        return wildcards(this).letters.fold(String.join("\0", parts));
    }

    public boolean covers(Names other) {
        for (int i = 0; i < parts.size(); i++) {
            if (!wildcards(other).covers(parts.get(i), other.parts.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Those of these that lie in the other, which may have fewer parts. */
    public List<Names> within(Names other) {
        List<List<String>> all = List.of(List.of());
        for (int i = 0; i < parts.size() && !all.isEmpty(); i++) {
            List<String> common =
                    wildcards(other).common(parts.get(i), i < other.parts.size() ? other.parts.get(i) : ALL);
            all = all.stream()
                    .flatMap(head -> common.stream().map(part -> concat(head, List.of(Wildcards.shortest(part)))))
                    .toList();
        }
        return all.stream()
                .map(each -> new Names(each, regex, matchCase || other.matchCase))
                .toList();
    }

    public boolean overlaps(Names other) {
        return !within(other).isEmpty();
    }

    /** With the other's parts after these. */
    public Names then(Names other) {
        return new Names(concat(parts, other.parts), other.regex, matchCase);
    }

    /** Every table of these databases. */
    public Names tables() {
        return new Names(concat(parts, List.of(ALL)), regex, matchCase);
    }

    /** The tables of these columns. */
    public Names table() {
        return new Names(parts.subList(0, 2), regex, matchCase);
    }

    /** The last part alone. */
    public Names last() {
        return new Names(parts.subList(parts.size() - 1, parts.size()), regex, matchCase);
    }

    public boolean isLiteral() {
        return parts.stream().allMatch(Wildcards::isLiteral);
    }

    public boolean isEverything() {
        return parts.stream().allMatch(ALL::equals);
    }

    /** Debezium tells the two cases of such a letter apart, and only our include and exclude can. */
    public boolean hasCaseBeyondAscii() {
        return String.join("", parts).matches("(?s).*[[\\p{Lu}\\p{Ll}]&&\\P{ASCII}].*");
    }

    /** Whether a pattern can say it. */
    public boolean isExact() {
        return parts.stream().allMatch(part -> part.indexOf(ANY) < 0);
    }

    /**
     * Whether it comes of a dot that was meant to stand between the names. {@code shop.log_.*} has the tables
     * {@code log_*} of {@code shop}, and by accident all of a database {@code shop-log_1}.
     *
     * @param readings what this and other regular expressions match
     */
    public boolean isAccidentAmong(List<Names> readings) {
        return readings.stream()
                .anyMatch(meant -> meant.regex.equals(regex)
                        && meant.isExact()
                        && parts.get(0).matches(Pattern.quote(meant.parts.get(0)) + ANY + "[^" + ALL + "].*"));
    }

    /** With any characters wherever the database has any one. */
    public Names widened() {
        return withDatabase(Wildcards.shortest(parts.get(0).replace(ANY, STAR)));
    }

    /** One of these tables. */
    public TableName sample(String filler) {
        List<String> names = samples(filler);
        return new TableName(names.get(0), names.get(1));
    }

    private List<String> samples(String filler) {
        return parts.stream()
                .map(part -> part.replace(ALL, filler).replace(ANY, '_'))
                .toList();
    }

    /** @throws ConfigurationException unless it {@link #isExact} */
    public String pattern() {
        if (!isExact()) {
            throw alsoMatches("a pattern has no sign for a single character");
        }
        return parts.stream()
                .map(part -> checked(part)
                        .replaceAll("[\\p{Punct}\\p{Z}\\s&&[^_-]]", "\\\\$0")
                        .replace(STAR, '*'))
                // With one star, it would be refused as a regular expression.
                .map(part -> part.startsWith("*\\.") ? "*" + part : part)
                .collect(Collectors.joining("."));
    }

    /** The old tools accept a name that matches no table, as we do after a question mark. */
    public String optionalPattern() {
        return (isEverything() ? "" : "?") + pattern();
    }

    /** @throws ConfigurationException unless the last part is one name */
    public String column() {
        if (!last().isLiteral()) {
            throw alsoMatches("a rule names each column in full");
        }
        return checked(last().parts.get(0));
    }

    /** As {@link #column}, but a mask can also name all columns with a dotted ending. That may hide a little more. */
    public String maskedColumn() {
        Matcher ending = DOTTED_ENDING.matcher(last().parts.get(0));
        return !last().isLiteral() && ending.find() ? "*" + checked(ending.group()) : column();
    }

    private Wildcards wildcards(Names other) {
        return matchCase || other.matchCase ? Wildcards.MATCHING_CASE : Wildcards.IGNORING_CASE;
    }

    private Names withDatabase(String database) {
        return new Names(concat(List.of(database), parts.subList(1, parts.size())), regex, matchCase);
    }

    /** Our lists would be split or trimmed there. */
    private String checked(String name) {
        if (name.contains(",") || !name.equals(name.strip())) {
            throw new ConfigurationException("'" + regex + "' has a comma in a name, or a space at its edge.");
        }
        return name;
    }

    private ConfigurationException alsoMatches(String why) {
        return new ConfigurationException("'" + regex + "' cannot be translated exactly: it matches names such as "
                + String.join(".", samples("x")) + ", and " + why
                + ". Write \\. for each dot between names, and list the names that you mean.");
    }

    private static List<String> concat(List<String> head, List<String> tail) {
        return Stream.concat(head.stream(), tail.stream()).toList();
    }
}
