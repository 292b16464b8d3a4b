package dev.tailrace.sink.kafka.outbox;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.domain.table.WantedTables.Expectation;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The outbox table as a filter. It is spelled like a pattern of {@code include} without a wildcard, and ignores case too.
 *
 * @param columns those that a check looks for
 */
record OutboxTable(String text, TableName name, Expectation expectation, List<String> columns) implements TableFilter {
    private static final String PART = "((?:[^.*\\\\]|\\\\.){1,64})";
    private static final Pattern NAME = Pattern.compile("(\\?)?" + PART + "\\." + PART);

    static OutboxTable from(Settings outbox, List<String> columns) {
        String text = outbox.requiredText("table").strip();
        Matcher parts = NAME.matcher(text);
        if (!parts.matches()) {
            throw outbox.invalid(
                    "table", "must be one database.table, such as \"shop.outbox\". Give each outbox a sink of its own");
        }
        return new OutboxTable(
                text,
                new TableName(unescape(parts.group(2)), unescape(parts.group(3))),
                parts.group(1) == null ? Expectation.REQUIRED : Expectation.OPTIONAL,
                columns);
    }

    private static String unescape(String part) {
        return part.replaceAll("\\\\(.)", "$1");
    }

    boolean is(@Nullable String database, @Nullable String table) {
        return name.table().equalsIgnoreCase(table) && name.database().equalsIgnoreCase(database);
    }

    @Override
    public boolean admits(TableName table) {
        return is(table.database(), table.table());
    }

    @Override
    public boolean admitsAnyIn(String database) {
        return name.database().equalsIgnoreCase(database);
    }

    @Override
    public List<WantedTables> wanted() {
        return List.of(new WantedTables(text, name.database(), name.table(), this, columns, expectation));
    }

    @Override
    public String key() {
        return "outbox.table";
    }
}
