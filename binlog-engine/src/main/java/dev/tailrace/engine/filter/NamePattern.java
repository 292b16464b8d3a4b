package dev.tailrace.engine.filter;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.MatchCase;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.domain.table.WantedTables.Expectation;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link TablePatterns}.
 *
 * @param optional whether it is marked as one that may match nothing
 */
public record NamePattern(String text, Glob database, Glob table, boolean optional) implements TableFilter {
    static final String OPTIONAL = "?";
    static final Set<String> SERVER_SCHEMAS = Set.of("mysql", "sys", "information_schema", "performance_schema");

    /** @throws ConfigurationException if it is malformed, or in another tool's syntax */
    public static NamePattern parse(String text) {
        NamePattern pattern = ForeignSyntax.isIn(unmarked(text)) ? null : tryParse(text);
        if (pattern == null) {
            throw refusal(text);
        }
        return pattern;
    }

    /** Takes another tool's syntax literally, as the version that stored the pattern may have done. */
    static NamePattern parseStored(String text) {
        NamePattern pattern = tryParse(text);
        if (pattern == null) {
            throw refusal(text);
        }
        return pattern;
    }

    private static @Nullable NamePattern tryParse(String text) {
        List<Glob> names = Glob.parseDotted(unmarked(text));
        return names.size() != 2 || names.get(0).isEmpty() || names.get(1).isEmpty()
                ? null
                : new NamePattern(
                        text.strip(), names.get(0), names.get(1), text.strip().startsWith(OPTIONAL));
    }

    private static String unmarked(String text) {
        String bare = text.strip();
        return bare.startsWith(OPTIONAL) ? bare.substring(OPTIONAL.length()) : bare;
    }

    private static ConfigurationException refusal(String text) {
        List<String> ours = ForeignSyntax.translate(unmarked(text));
        boolean translated =
                !ours.isEmpty() && ours.stream().allMatch(each -> !ForeignSyntax.isIn(each) && tryParse(each) != null);
        return new ConfigurationException("'" + text + "' is not a table pattern. "
                + (translated
                        ? "The nearest spelling is [\"" + String.join("\", \"", ours) + "\"]."
                        : "Write one database.table in each entry, such as shop.orders or shop.*.")
                + " The only wildcard is *: regular expressions, LIKE patterns and quotes do not work."
                + " Put a backslash before a dot, a space or another sign that is part of a name.");
    }

    NamePattern with(MatchCase matchCase) {
        return new NamePattern(text, database.with(matchCase), table.with(matchCase), optional);
    }

    WantedTables toEntry() {
        Expectation expectation =
                optional ? Expectation.OPTIONAL : isExact() ? Expectation.REQUIRED : Expectation.LIKELY;
        return new WantedTables(text, database.literal(), table.literal(), this, List.of(), expectation);
    }

    /** Whether it names a single table. */
    public boolean isExact() {
        return database.isLiteral() && table.isLiteral();
    }

    /** Null if it has a wildcard. */
    public @Nullable TableName exactName() {
        return toEntry().exactName();
    }

    /** The same for all spellings that differ only in letter case or in being optional. */
    public String identity() {
        return unmarked(text).toLowerCase(Locale.ROOT);
    }

    /** Unlike {@link #admits}, this also holds in the server's own schemas. */
    public boolean matches(TableName name) {
        return database.matches(name.database()) && table.matches(name.table());
    }

    @Override
    public boolean admits(TableName name) {
        return admitsAnyIn(name.database()) && table.matches(name.table());
    }

    /** A wildcard never includes one of the server's own schemas. */
    @Override
    public boolean admitsAnyIn(String name) {
        return database.matches(name) && (database.isLiteral() || !SERVER_SCHEMAS.contains(name));
    }
}
