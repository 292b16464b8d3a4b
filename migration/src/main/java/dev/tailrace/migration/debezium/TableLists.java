package dev.tailrace.migration.debezium;

import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.name.Names;
import dev.tailrace.migration.name.TableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lists of databases and tables. A table must pass both. Each entry matches a whole name. */
final class TableLists {
    private static final Pattern ENTRY = Pattern.compile("(?:\\\\.|[^,])++");
    private static final List<Names> BUILT_IN = Stream.of("mysql", "sys", "information_schema", "performance_schema")
            .map(name -> Names.database(name).tables())
            .toList();

    private final OldSettings old;
    private final Translation to;

    TableLists(OldSettings old, Translation to) {
        this.old = old;
        this.to = to;
    }

    /** The two keys for one kind of name. Before 1.3 they were called whitelist and blacklist. */
    record Pair(String include, String exclude) {
        static Pair of(String kind, OldSettings old, Translation to) {
            Pair pair = new Pair(
                    old.spelling(kind + ".include.list", kind + ".whitelist"),
                    old.spelling(kind + ".exclude.list", kind + ".blacklist"));
            if (old.text(pair.include).isPresent() && old.text(pair.exclude).isPresent()) {
                to.fault(pair.exclude, "Debezium does not take it together with " + pair.include + ". Remove one.");
            }
            return pair;
        }
    }

    /** A comma ends an entry, unless a backslash comes before it. */
    static List<Names> entries(OldSettings old, String key, Function<String, List<Names>> reading) {
        List<Names> all = new ArrayList<>();
        ENTRY.matcher(old.literal(key).orElse(""))
                .results()
                .map(MatchResult::group)
                .map(entry -> entry.strip().replace("\\,", ","))
                .filter(entry -> !entry.isEmpty())
                .forEach(entry -> old.attempt(key, () -> all.addAll(reading.apply(entry))));
        return all;
    }

    TableSet translate() {
        Pair databases = Pair.of("database", old, to);
        Pair tables = Pair.of("table", old, to);
        String includeKey = old.text(tables.include).isPresent() ? tables.include : databases.include;
        String excludeKey = old.text(tables.exclude).isPresent() ? tables.exclude : databases.exclude;
        List<Names> include = new ArrayList<>();
        old.attempt(includeKey, () -> {
            TableSet inDatabases = new TableSet(orAll(databases.include, 1), List.of());
            List<Names> readings = orAll(tables.include, 2);
            for (Names names : readings) {
                List<Names> here = inDatabases.within(names);
                if (names.isAccidentAmong(readings) && !here.stream().allMatch(Names::isExact)) {
                    to.changed(tables.include, accident(names) + " Those are left out.");
                    here = here.stream().filter(Names::isExact).toList();
                }
                include.addAll(here);
            }
        });
        if (old.flag("table.ignore.builtin").orElse(true)) {
            include.removeIf(names -> BUILT_IN.stream().anyMatch(schema -> schema.covers(names)));
        } else if (include.stream().anyMatch(names -> !names.isLiteral())) {
            to.missing("table.ignore.builtin", "The server's own databases are included only by name, as in mysql.*.");
        }
        List<Names> exclude = new ArrayList<>(tablesOf(databases.exclude, 1, Names::matching));
        old.attempt(excludeKey, () -> exclude.addAll(excluded(tables.exclude, new TableSet(include, List.of()))));
        TableSet set = TableSet.of(include, exclude);
        if (set.include().isEmpty() && to.isFaultless(databases.include, tables.include)) {
            to.fault(include.isEmpty() ? includeKey : excludeKey, "The lists of databases and tables leave no table.");
        }
        old.attempt(includeKey, () -> set.writeInclude(to, origin(databases.include, tables.include)));
        old.attempt(excludeKey, () -> set.writeExclude(to, origin(databases.exclude, tables.exclude)));
        if (to.sink().containsKey("include") || to.sink().containsKey("exclude")) {
            to.sink("match-case", "non-ascii", "As in Debezium, these names ignore letter case only from A to Z.");
        }
        return set;
    }

    private List<Names> excluded(String key, TableSet included) {
        List<Names> readings = tablesOf(key, 2, Names::matching);
        List<Names> all = new ArrayList<>();
        for (Names names : readings) {
            boolean widen = names.isAccidentAmong(readings)
                    && !included.within(names).stream().allMatch(Names::isExact);
            if (widen) {
                to.changed(key, accident(names) + " A * stands for that dot, and so excludes a little more.");
            }
            all.add(widen ? names.widened() : names);
        }
        return all;
    }

    private static String accident(Names names) {
        return "A dot matches any character, so '" + names.regex() + "' also matched databases such as "
                + names.sample("x").database() + ".";
    }

    private List<Names> orAll(String key, int names) {
        return old.text(key).isPresent() ? tablesOf(key, names, Names::meantBy) : List.of(Names.EVERY_TABLE);
    }

    private List<Names> tablesOf(String key, int names, BiFunction<String, Integer, List<Names>> reading) {
        return entries(old, key, entry -> reading.apply(entry, names)).stream()
                .map(entry -> names == 1 ? entry.tables() : entry)
                .toList();
    }

    private String origin(String... keys) {
        List<String> given = Stream.of(keys).filter(old::has).toList();
        return "From " + String.join(" and ", given) + ". A leading ? lets a name match no table, as in Debezium.";
    }
}
