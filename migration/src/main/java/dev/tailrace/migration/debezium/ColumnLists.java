package dev.tailrace.migration.debezium;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.Variable;
import dev.tailrace.migration.name.Names;
import dev.tailrace.migration.name.TableSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes rules of the keys that leave out or mask columns, and of those that choose a record's key. */
final class ColumnLists {
    private static final String MESSAGE_KEYS = "message.key.columns";

    private final OldSettings old;
    private final Translation to;
    private final TableSet tables;

    ColumnLists(OldSettings old, Translation to, TableSet tables) {
        this.old = old;
        this.to = to;
        this.tables = tables;
    }

    void translate() {
        TableLists.Pair lists = TableLists.Pair.of("column", old, to);
        // Under an empty list, Debezium delivers no column at all.
        if (old.has(lists.include())) {
            old.attempt(lists.include(), () -> keep(lists.include()));
        }
        mask(lists.exclude(), "drop");
        for (String key : old.takeGiven("column\\.mask\\.with\\.\\d+\\.chars")) {
            mask(key, "blank");
            to.changed(key, "These columns become NULL, in place of asterisks.");
        }
        for (String key : old.takeGiven("column\\.mask\\.hash\\.(v2\\.)?[^.]+\\.with\\.salt\\..+")) {
            if (mask(key, "hash")) {
                String meaning = "a new secret for the hashed columns, as from 'openssl rand -hex 32'."
                        + " The hashes will not equal Debezium's";
                to.sink("hash-key", Variable.lacking("HASH_KEY", meaning), "");
                to.changed(key, "These columns get another hash, HMAC-SHA-256. Old and new values cannot be joined.");
            }
        }
        old.takeGiven("column\\.truncate\\.to\\.\\d{1,9}\\.chars")
                .forEach(key -> old.attempt(key, () -> truncate(key)));
        old.literal(MESSAGE_KEYS).ifPresent(text -> old.attempt(MESSAGE_KEYS, () -> keys(text)));
    }

    private List<Names> columns(String key) {
        return tables.relevant(TableLists.entries(old, key, entry -> Names.matching(entry, 3)));
    }

    /** Whether that concerns any column. */
    private boolean mask(String key, String how) {
        List<Names> columns = columns(key);
        columns.forEach(column -> old.attempt(
                key, () -> to.addToRule(column.table().optionalPattern(), how, "?" + column.maskedColumn())));
        return !columns.isEmpty();
    }

    private void truncate(String key) {
        int length = Integer.parseInt(key.replaceAll("\\D", ""));
        columns(key)
                .forEach(column -> to.truncate(column.table().optionalPattern(), "?" + column.maskedColumn(), length));
    }

    /** Debezium's list is for all tables at once, where a table that no rule of ours names would be delivered whole. */
    private void keep(String key) {
        Collection<List<Names>> groups =
                byTable(Names.widest(TableLists.entries(old, key, entry -> Names.meantBy(entry, 3)).stream()
                        .flatMap(names -> tables.within(names).stream())
                        .toList()));
        for (List<Names> group : groups) {
            for (Names column : group) {
                if (column.last().hasCaseBeyondAscii()) {
                    throw new ConfigurationException("'" + column.regex() + "' has a letter beyond A to Z in a column's"
                            + " name, whose case a rule would ignore. Remove the key, and write rules with keep.");
                } else if (!column.last().isEverything()) {
                    to.addToRule(column.table().optionalPattern(), "keep", "?" + column.column());
                }
            }
        }
        for (Names included : tables.include()) {
            if (groups.stream().noneMatch(group -> group.get(0).table().covers(included))) {
                throw new ConfigurationException("It names no column of some tables in " + included.pattern()
                        + ", so Debezium sends their rows empty. Name in table.include.list only tables that it has"
                        + " columns of. For all of a table's columns, add DATABASE\\.TABLE\\..* here.");
            }
        }
    }

    /** As in {@code shop.orders:a,b;shop.users:c}. The order of the columns is that of the key. */
    private void keys(String text) {
        List<Names> columns = new ArrayList<>();
        for (String entry : text.split(";", -1)) {
            String[] sides = entry.split(":", 2);
            if (sides.length == 2) {
                for (String column : sides[1].split(",", -1)) {
                    Names.meantBy(sides[0].strip() + "." + column.strip(), 3)
                            .forEach(names -> columns.addAll(tables.within(names)));
                }
            } else if (!entry.isBlank()) {
                throw new ConfigurationException("Write each entry as DATABASE.TABLE:COLUMN,COLUMN.");
            }
        }
        for (List<Names> group : byTable(Names.widest(columns))) {
            group.forEach(column -> to.addToRule(column.table().optionalPattern(), "key", column.column()));
        }
    }

    /** Two of Debezium's entries for a table add up, but two of our rules do not. */
    private static Collection<List<Names>> byTable(List<Names> columns) {
        Map<String, List<Names>> groups = new LinkedHashMap<>();
        columns.forEach(column -> groups.computeIfAbsent(column.table().identity(), any -> new ArrayList<>())
                .add(column));
        for (List<Names> group : groups.values()) {
            Names table = group.get(0).table();
            // So that all of the group come into one rule.
            group.replaceAll(column -> table.then(column.last()));
            String pattern = table.pattern();
            for (Names other : table.isLiteral() ? List.<Names>of() : columns) {
                if (!other.table().identity().equals(table.identity()) && other.overlaps(table)) {
                    throw new ConfigurationException("It has entries both for " + pattern + " and for "
                            + other.table().pattern() + ". List the columns of each table under one of them.");
                }
            }
        }
        return groups.values();
    }
}
