package dev.tailrace.sink.tarantool.mapping;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.NamedTables;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.msgpack.value.Value;
import org.msgpack.value.ValueFactory;

/**
 * A sink's {@code mappings} and {@code spaces}. They are its table filter too, which ignores case where that leaves no doubt.
 *
 * @param nullReplacements by space and field
 */
public record Mappings(List<Mapping> all, Map<SpaceName, Map<Integer, Value>> nullReplacements) implements NamedTables {
    private static final int MAX_FIELD = 9999;

    public static Mappings from(Settings settings) {
        List<Mapping> all = new ArrayList<>();
        for (Settings block : settings.blocks("mappings", Mapping.KEYS)) {
            Mapping mapping = Mapping.from(block, all.isEmpty() ? null : all.get(all.size() - 1));
            if (all.stream().anyMatch(other -> other.table().equals(mapping.table()))) {
                throw block.invalid("table", "is mapped already. A second sink can feed another space from it");
            }
            all.add(mapping);
        }
        if (all.isEmpty()) {
            throw settings.invalid(
                    "mappings",
                    "needs at least one table, such as:"
                            + " [{ database = shop, table = users, space = users, columns = [id, name] }]");
        }
        return new Mappings(all, nullReplacements(settings.block("spaces")));
    }

    @Override
    public boolean admits(TableName table) {
        return indexOf(table) >= 0;
    }

    @Override
    public boolean admitsAnyIn(String database) {
        return all.stream().anyMatch(mapping -> alike(mapping.table().database(), database));
    }

    @Override
    public TableName spellingOf(TableName table) {
        return of(table).table();
    }

    @Override
    public String spellingOf(String database) {
        List<String> spellings = all.stream()
                .map(mapping -> mapping.table().database())
                .filter(mapped -> alike(mapped, database))
                .toList();
        return spellings.contains(database) ? database : spellings.get(0);
    }

    @Override
    public List<WantedTables> wanted() {
        return all.stream()
                .map(mapping -> new WantedTables(
                        mapping.table().toString(),
                        mapping.table().database(),
                        mapping.table().table(),
                        new Mappings(List.of(mapping), Map.of()),
                        mapping.columns().stream()
                                .filter(column -> !column.isEmpty())
                                .toList()))
                .toList();
    }

    public List<TableName> tables() {
        return all.stream().map(Mapping::table).toList();
    }

    /** The mapped tables of a database, each as its mapping spells it. */
    public List<TableName> tablesIn(String database) {
        if (!admitsAnyIn(database)) {
            return List.of();
        }
        String spelling = spellingOf(database);
        return tables().stream()
                .filter(table -> table.database().equals(spelling))
                .toList();
    }

    /** @param table one that is admitted */
    public Mapping of(TableName table) {
        return all.get(indexOf(table));
    }

    public boolean mayShareSpace(Mapping mapping) {
        return all.stream().filter(any -> any.space().mayBe(mapping.space())).count() > 1;
    }

    public boolean mayReplaceNulls(Mapping mapping) {
        return nullReplacements.keySet().stream().anyMatch(mapping.space()::mayBe);
    }

    /** The number of the table's mapping, preferring one that is spelled the same; -1 if there is none. */
    public int indexOf(TableName table) {
        int found = -1;
        for (int i = 0; i < all.size(); i++) {
            TableName mapped = all.get(i).table();
            if (mapped.equals(table)) {
                return i;
            } else if (alike(mapped.table(), table.table()) && alike(mapped.database(), table.database())) {
                found = i;
            }
        }
        return found;
    }

    private static boolean alike(String one, String other) {
        return one.length() == other.length() && Letters.loosely(one).equals(Letters.loosely(other));
    }

    static int fieldNumber(String text, Settings block, String key) {
        if (!text.matches("[0-9]{1,4}")) {
            throw block.invalid(key, "must hold field numbers, from 0 to " + MAX_FIELD);
        }
        return Integer.parseInt(text);
    }

    private static Map<SpaceName, Map<Integer, Value>> nullReplacements(Settings spaces) {
        Map<SpaceName, Map<Integer, Value>> bySpace = new HashMap<>();
        for (String space : spaces.keys()) {
            Settings fields = spaces.block(space, Set.of("replace-null")).block("replace-null");
            Map<Integer, Value> byField = new HashMap<>();
            for (String field : fields.keys()) {
                byField.put(fieldNumber(field, fields, field), typedValue(fields, field));
            }
            bySpace.put(new SpaceName(spaces.fillSource(space, space)), byField);
        }
        return bySpace;
    }

    private static Value typedValue(Settings fields, String field) {
        Settings value = fields.block(field, Set.of("string", "integer", "double"));
        if (value.keys().size() != 1) {
            throw fields.invalid(field, "must be one of { string = \"\" }, { integer = 0 } and { double = 0.0 }");
        }
        String type = value.keys().iterator().next();
        String text = value.requiredText(type);
        try {
            return switch (type) {
                case "integer" ->
                    text.startsWith("-")
                            ? ValueFactory.newInteger(Long.parseLong(text))
                            : ValueFactory.newInteger(
                                    new BigInteger(Long.toUnsignedString(Long.parseUnsignedLong(text))));
                case "double" -> ValueFactory.newFloat(Double.parseDouble(text));
                default -> ValueFactory.newString(text);
            };
        } catch (NumberFormatException e) {
            throw value.invalid(type, "must be a number of that kind, within 64 bits");
        }
    }
}
