package dev.tailrace.migration.maxwell;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.migration.name.Names;
import dev.tailrace.migration.name.TableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Maxwell's {@code filter}. Its last rule that matches a table decides, whereas an exclusion of ours always wins. */
final class MaxwellFilter {
    private static final String NAME =
            "\\*|/(?:\\\\.|[^/\\\\])*+/|`[^`\\\\]*`|'[^'\\\\]*'|\"[^\"\\\\]*\"|[\\w\\x{A0}-\\x{FFFD}-]+";
    private static final Pattern RULE = Pattern.compile(
            "\\s*((?i:include|exclude|blacklist))\\s*:\\s*(" + NAME + ")\\s*\\.\\s*(" + NAME + ")\\s*(\\.)?,?\\s*");

    private TableSet tables = TableSet.ALL;
    private final List<Names> blacklist = new ArrayList<>();

    private MaxwellFilter() {}

    /** @param ownDatabase where Maxwell keeps its state, and whose rows it does not deliver */
    static TableSet translate(String filter, String ownDatabase) {
        MaxwellFilter state = new MaxwellFilter();
        Matcher rule = RULE.matcher(filter);
        for (int at = 0; at < filter.length(); at = rule.end()) {
            if (!rule.region(at, filter.length()).lookingAt()) {
                throw new ConfigurationException("At character " + (at + 1)
                        + ", a rule such as 'include: shop.*' or 'exclude: shop./^log_/' was expected.");
            } else if (rule.group(4) != null) {
                throw new ConfigurationException(
                        "A rule on a column's value, as for " + rule.group(2) + "." + rule.group(3)
                                + ", has no exact equal. Remove it, and give that table a rule with 'where' in the printed"
                                + " configuration.");
            }
            for (Names database : names(rule.group(2))) {
                for (Names table : names(rule.group(3))) {
                    state.apply(rule.group(1).toLowerCase(Locale.ROOT), database.then(table));
                }
            }
        }
        state.blacklist.add(
                Names.containing("^" + Pattern.quote(ownDatabase) + "$").get(0).tables());
        state.blacklist.forEach(state::exclude);
        if (state.tables.include().isEmpty()) {
            throw new ConfigurationException("It leaves no table.");
        }
        return state.tables;
    }

    /** Even a plain name becomes a regular expression there. */
    private static List<Names> names(String text) {
        String inner = text.length() < 2 ? "" : text.substring(1, text.length() - 1);
        return Names.containing(
                switch (text.charAt(0)) {
                    case '*' -> "";
                    case '/' -> inner;
                    case '`', '\'', '"' -> "^" + inner + "$";
                    default -> "^" + text + "$";
                });
    }

    private void apply(String kind, Names names) {
        switch (kind) {
            case "include" -> include(names);
            case "exclude" -> exclude(names);
            default -> {
                // Maxwell does not track these tables' columns, so no later rule brings them back.
                blacklist.add(names);
                exclude(names);
            }
        }
    }

    private void exclude(Names names) {
        tables = TableSet.of(tables.include(), with(tables.exclude(), names));
    }

    private void include(Names names) {
        List<Names> exclude =
                tables.exclude().stream().filter(out -> !names.covers(out)).toList();
        for (Names out : exclude) {
            if (out.overlaps(names)) {
                throw new ConfigurationException(
                        "It excludes " + out.pattern() + " and then includes " + names.pattern()
                                + ", but here an exclusion always wins. Begin with 'exclude: *.*', and include what you want.");
            }
        }
        tables = TableSet.of(with(tables.include(), names), exclude);
    }

    private static List<Names> with(List<Names> all, Names more) {
        List<Names> longer = new ArrayList<>(all);
        longer.add(more);
        return longer;
    }
}
