package dev.tailrace.launcher.migrate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.table.MatchCase;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.filter.NamePattern;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.migration.Remark.Kind;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.Translation.Setting;
import dev.tailrace.migration.debezium.DebeziumKeys;
import dev.tailrace.migration.maxwell.MaxwellImport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random filters, against Java's own regular expressions as each tool applies them. */
class TranslatedFiltersTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 500);
    private static final List<String> NAMES =
            List.of("a", "A", "b", "ab", "aB", "ba", "a_b", "a-b", "aa", "a1", "b_a_b", "a$", "a.b", "b.a", "ä", "Ä");
    /** The server takes a column for the same one in any letter case. */
    private static final List<String> COLUMNS =
            NAMES.stream().filter(name -> !name.equals("Ä")).toList();

    private static final List<String> PARTS = List.of(
            "a",
            "a",
            "b",
            "b",
            "A",
            "ab",
            "a_b",
            ".*",
            ".*",
            "a.*",
            ".*b",
            "(a|b)",
            "ab?",
            "a[1b]",
            "a\\d",
            "a.b",
            ".+",
            "a{1,2}",
            "a\\$",
            "(.*)",
            "\\Qa-b\\E",
            "a|b",
            "a.*b",
            "a_.*",
            "ä",
            "Ä.*",
            "a\\.b");
    private static final List<TableName> TABLES = NAMES.stream()
            .flatMap(database -> NAMES.stream().map(table -> new TableName(database, table)))
            .toList();

    private final Random random = new Random(Long.getLong("seed", 1));

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            shop.users ! [?shop.users]
            ^shop\\.users$ ! [?shop.users]
            shop\\..* ! [?shop.*]
            shop..* ! [?shop*.*]
            shop.* ! [?shop*.*]
            shop.log_.* ! [?shop.log_*]
            shop\\.(a|b\\.c) ! [?shop.a, ?shop.b\\.c, ?shop\\.b.c]
            (.*)\\.users ! [?*.users]
            shop.shard_[0-2] ! [?shop.shard_0, ?shop.shard_1, ?shop.shard_2]
            """)
    void theUsualSpellingsAreTranslated(String list, String patterns) {
        Translation translation = new DebeziumKeys(Map.of("table.include.list", list)).forConnector();

        assertThat(translation.remarks(Kind.FAULT)).isEmpty();
        assertThat(patterns(translation, "include")).hasToString(patterns);
    }

    @Test
    void debeziumsListsAdmitTheSameTablesOrSayThatTheyAdmitFewerAndDropTheSameColumns() {
        int translated = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, String> keys = new HashMap<>();
            keys.put(any("database.include.list", "database.exclude.list", "none"), list(1));
            keys.put(any("table.include.list", "table.exclude.list"), list(2));
            keys.put(
                    any("column.exclude.list", "column.include.list", "none"),
                    list(2).replaceAll("$|(?<!\\\\)(?=,)", any("\\\\.a", ".b", "\\\\.(a|b)", "\\\\..*")));
            Translation translation = new DebeziumKeys(keys).forConnector();
            if (!translation.remarks(Kind.FAULT).isEmpty()) {
                continue;
            }
            translated++;
            List<TableName> ours =
                    TABLES.stream().filter(filter(translation)::admits).toList();
            Predicate<String> databases = passes(keys, "database");
            Predicate<String> tables = passes(keys, "table");
            Predicate<String> columns = passes(keys, "column");
            List<TableName> theirs = TABLES.stream()
                    .filter(table -> databases.test(table.database()) && tables.test(dotted(table)))
                    .toList();
            assertThat(theirs).as("%s", keys).filteredOn(ours::contains).isEqualTo(ours);
            assertThat(theirs.stream().allMatch(table -> ours.contains(table) || hasDot(table))
                            || !translation.remarks(Kind.CHANGED).isEmpty())
                    .as("%s", keys)
                    .isTrue();
            for (TableName table : ours) {
                List<String> shown =
                        COLUMNS.stream().filter(delivered(translation, table)).toList();
                List<String> allowed = COLUMNS.stream()
                        .filter(column -> columns.test(dotted(table) + "." + column))
                        .toList();
                // Where a dot or a letter's case leaves doubt, more may be kept out.
                boolean plain = dotted(table).matches("[ -~&&[^.]]+\\.[ -~&&[^.]]+");
                assertThat(allowed)
                        .as("%s under %s", table, keys)
                        .filteredOn(shown::contains)
                        .isEqualTo(shown);
                assertThat(allowed.stream().filter(column -> plain && !column.contains(".")))
                        .as("%s under %s", table, keys)
                        .allMatch(shown::contains);
            }
        }
        assertThat(translated).isGreaterThan(ROUNDS / 5);
    }

    @Test
    void maxwellsLastMatchingRuleDecidesInItsOwnLetterCase() {
        int translated = 0;
        for (int round = 0; round < ROUNDS; round++) {
            List<String> rules = new ArrayList<>();
            Predicate<TableName> theirs = table -> true;
            Predicate<TableName> blacklisted = table -> false;
            for (int i = random.nextInt(4); i >= 0; i--) {
                String kind = rules.isEmpty() ? "exclude" : any("include", "include", "exclude", "blacklist");
                boolean all = rules.isEmpty() && random.nextBoolean();
                String database = all ? "*" : maxwellName();
                String table = all ? "*" : maxwellName();
                rules.add(kind + ": " + database + "." + table);
                Predicate<String> inDatabase = finds(database);
                Predicate<String> inTable = finds(table);
                Predicate<TableName> matches = name -> inDatabase.test(name.database()) && inTable.test(name.table());
                theirs = kind.equals("include") ? theirs.or(matches) : theirs.and(matches.negate());
                blacklisted = kind.equals("blacklist") ? blacklisted.or(matches) : blacklisted;
            }
            Translation translation =
                    MaxwellImport.translate(Map.of("user", "u", "filter", String.join(", ", rules)), null);
            if (translation.remarks(Kind.FAULT).isEmpty()) {
                translated++;
                assertThat(TABLES.stream().filter(filter(translation)::admits).toList())
                        .as("%s", rules)
                        .isEqualTo(TABLES.stream()
                                .filter(theirs.and(blacklisted.negate()))
                                .toList());
            }
        }
        assertThat(translated).isGreaterThan(ROUNDS / 5);
    }

    private String maxwellName() {
        return any("*", any("a", "A", "ab", "a-b"), "`a_b`", "/" + any("", "^") + part() + any("", "$") + "/");
    }

    private static Predicate<String> finds(String name) {
        String regex = name.startsWith("/") ? name.replace("/", "") : "^" + name.replace("`", "") + "$";
        return Pattern.compile(name.equals("*") ? "" : regex).asPredicate();
    }

    private static Predicate<String> passes(Map<String, String> keys, String kind) {
        boolean includes = keys.containsKey(kind + ".include.list");
        List<Predicate<String>> entries = Stream.ofNullable(
                        keys.get(kind + (includes ? ".include.list" : ".exclude.list")))
                .flatMap(list -> Stream.of(list.split("(?<!\\\\),")))
                .map(regex -> Pattern.compile(regex.replace("\\,", ","), Pattern.CASE_INSENSITIVE)
                        .asMatchPredicate())
                .toList();
        return name -> entries.stream().anyMatch(entry -> entry.test(name)) == includes;
    }

    private static Predicate<String> delivered(Translation translation, TableName table) {
        List<Map<String, Object>> rules = translation.rules().stream()
                .filter(rule ->
                        NamePattern.parse(String.valueOf(rule.get("table"))).matches(table))
                .toList();
        return column -> rules.stream()
                .allMatch(rule ->
                        !names(rule, "drop", column) && (!rule.containsKey("keep") || names(rule, "keep", column)));
    }

    private static boolean names(Map<String, Object> rule, String key, String column) {
        return texts(rule.getOrDefault(key, List.of())).stream()
                .anyMatch(name -> name.equalsIgnoreCase("?" + column)
                        || (name.startsWith("?*.")
                                && column.endsWith(name.substring(2).toLowerCase(Locale.ROOT))));
    }

    private static TableFilter filter(Translation translation) {
        return new TablePatterns(
                patterns(translation, "include"),
                patterns(translation, "exclude"),
                switch (String.valueOf(translation
                        .sink()
                        .getOrDefault("match-case", new Setting(false, ""))
                        .value())) {
                    case "true" -> MatchCase.TRUE;
                    case "non-ascii" -> MatchCase.NON_ASCII;
                    default -> MatchCase.FALSE;
                });
    }

    private static List<String> patterns(Translation translation, String key) {
        return translation.sink().containsKey(key)
                ? texts(requireNonNull(translation.sink().get(key)).value())
                : List.of();
    }

    private static List<String> texts(Object list) {
        return ((List<?>) list).stream().map(Object::toString).toList();
    }

    private static boolean hasDot(TableName table) {
        return (table.database() + table.table()).contains(".");
    }

    private static String dotted(TableName table) {
        return table.database() + "." + table.table();
    }

    private String list(int names) {
        Supplier<String> entry = () -> names == 1 ? part() : part() + any(".", "\\.", "\\.") + part();
        return Stream.generate(entry)
                .limit(1 + random.nextInt(2))
                .map(regex -> regex.replace(",", "\\,"))
                .collect(Collectors.joining(","));
    }

    private String part() {
        return PARTS.get(random.nextInt(PARTS.size()));
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
