package dev.tailrace.sink.sql.destination;

import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which table in the target a source table becomes, and with which columns. Any thread may use it. */
public final class Mapping {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

    private final String schemaTemplate;
    private final String tableTemplate;
    /** The last comes first, so that the line which an error suggests takes effect. */
    private final Deque<Map.Entry<Pattern, String>> overrides = new ArrayDeque<>();

    /** @param types from each name that {@code column-types} may use to the type as the dialect takes it */
    public Mapping(Settings settings, Map<String, String> types) {
        String[] parts = settings.fillSource("target", settings.text("target").orElse("{database}.{table}"))
                .split("\\.", -1);
        if (parts.length != 2
                || parts[0].isEmpty()
                || parts[1].isEmpty()
                || String.join("", parts).contains("\0")) {
            throw settings.invalid(
                    "target", "must have a schema, one dot and a table, as in \"{database}_copy.{table}\"");
        }
        schemaTemplate = parts[0];
        tableTemplate = parts[1];
        PLACEHOLDER
                .matcher(schemaTemplate + tableTemplate)
                .results()
                .forEach(found -> checkPlaceholder(found.group(1), settings));
        for (Settings override : settings.blocks("column-types", Set.of("column", "type"))) {
            String column = override.requiredText("column");
            String type = types.get(override.requiredText("type").toLowerCase(Locale.ROOT));
            if (type == null) {
                throw override.invalid("type", "must be one of " + String.join(", ", new TreeSet<>(types.keySet())));
            } else if (column.split("\\.", -1).length < 3) {
                throw override.invalid("column", "must be DATABASE.TABLE.COLUMN, in which * matches anything");
            }
            String glob = Stream.of(column.split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
            overrides.push(Map.entry(
                    Pattern.compile(glob, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL), type));
        }
    }

    public TargetName targetOf(TableName table, Dialect dialect) {
        return new TargetName(
                dialect.fitName(fill(schemaTemplate, table)), dialect.fitName(fill(tableTemplate, table)));
    }

    /** The type that the user chose for the column; empty if none. */
    public String overrideOf(TableName table, String column) {
        for (Map.Entry<Pattern, String> override : overrides) {
            if (override.getKey().matcher(table + "." + column).matches()) {
                return override.getValue();
            }
        }
        return "";
    }

    /** The columns that a new table gets, in the order of the source's. */
    public List<Field> fieldsOf(Table table, Dialect dialect) {
        TableDetails details = table.details();
        Map<String, String> taken = new HashMap<>();
        List<Field> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            String override = overrideOf(table.name(), column.name());
            Field field = new Field(
                    column.name(),
                    Field.signatureOf(column.type()),
                    override,
                    dialect.fitColumn(column.name()),
                    dialect.typeOf(table, column, details.column(column.name()), override));
            String other = taken.put(field.name(), column.name());
            if (other != null) {
                throw new TailraceException("The columns " + other + " and " + column.name() + " of " + table.name()
                        + " would both be named " + field.name()
                        + " in the target. Rename one, or drop it with a rule.");
            }
            fields.add(field);
        }
        return fields;
    }

    private static String fill(String template, TableName table) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1).equals("database") ? table.database() : table.table()));
    }

    private static void checkPlaceholder(String name, Settings settings) {
        if (name.equals("source")) {
            throw settings.invalid("target", "has {source}, but only the sources in a 'sources' block have names");
        } else if (!Set.of("database", "table").contains(name)) {
            throw settings.invalid("target", "has {" + name + "}. Use {source}, {database} or {table}");
        }
    }
}
