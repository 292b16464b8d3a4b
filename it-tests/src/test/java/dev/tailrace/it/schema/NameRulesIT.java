package dev.tailrace.it.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Our rules for names, against each server's own. */
class NameRulesIT {
    private static final String SIXTEEN = "(SELECT 0 n UNION SELECT "
            + IntStream.range(1, 16).mapToObj(Integer::toString).collect(Collectors.joining(" UNION SELECT ")) + ")";

    /** Only the characters that some function changes, which spares the transfer of 60,000 that none does. */
    private static final String CHANGED = """
            SELECT * FROM (
              SELECT HEX(CONVERT(c USING ucs2)) letter, HEX(CONVERT(LOWER(c) USING ucs2)) small, HEX(WEIGHT_STRING(c)) weight
              FROM (SELECT CONVERT(CHAR(a.n * 4096 + b.n * 256 + c.n * 16 + d.n USING ucs2) USING utf8mb3) COLLATE %2$s c
                    FROM %1$s a, %1$s b, %1$s c, %1$s d WHERE a.n <> 13 OR b.n < 8) letters) forms
            WHERE small <> letter OR weight <> letter""";

    private static final List<String> TELLING_PAIRS =
            List.of("aA", "ıi", "İi", "\u212Ak", "ςσ", "ſs", "Ⱥⱥ", "ée", "ßs", "йи", "かが");

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void everyCharacterOfTheBasicPlaneComparesAsOnTheServer(Database database) {
        Dialect version = LogFlavour.dialectOf(
                ServerVersion.parse(database.column("SELECT VERSION()").get(0)));
        NameRules rules = NameRules.of(version, true);
        boolean recent = version.has(Trait.UNICODE_14_NAMES);
        Map<String, Map<String, String>> changed = new HashMap<>();
        database.rows(CHANGED.formatted(SIXTEEN, recent ? "utf8mb3_general1400_as_ci" : "utf8mb3_general_ci"))
                .forEach(row -> changed.put(character(row.get("letter")), row));

        List<String> wrong = new ArrayList<>();
        for (int code = 0; code <= Character.MAX_VALUE; code++) {
            String letter = Character.toString(code);
            Map<String, String> forms = changed.get(letter);
            String small = forms == null ? letter : character(forms.get("small"));
            String weight = forms == null ? letter : character(forms.get("weight"));
            String column = recent ? weight : small;
            if (!rules.fold(letter).equals(small)
                    || !rules.foldColumn(letter).equals(column)
                    || !rules.foldSavepoint(letter).equals(weight)
                    || !Letters.loosely(letter).equals(Letters.loosely(small))
                    || !Letters.loosely(letter).equals(Letters.loosely(column))) {
                wrong.add(Integer.toHexString(code));
            }
        }
        assertThat(wrong).isEmpty();
        TELLING_PAIRS.forEach(pair -> assertStatementsAgree(database, rules, pair.substring(0, 1), pair.substring(1)));
    }

    private static void assertStatementsAgree(Database database, NameRules rules, String one, String other) {
        String create = "DROP TEMPORARY TABLE IF EXISTS t; CREATE TEMPORARY TABLE t ";
        assertThat(accepts(database, create + "(`%s` INT, `%s` INT)".formatted(one, other)))
                .as("the columns %s and %s", one, other)
                .isNotEqualTo(rules.sameColumn(one, other));
        assertThat(accepts(database, create + "(a INT, KEY `%s` (a), KEY `%s` (a))".formatted(one, other)))
                .as("the keys %s and %s", one, other)
                .isNotEqualTo(rules.sameColumn(one, other));
        assertThat(accepts(database, "BEGIN; SAVEPOINT `%s`; ROLLBACK TO `%s`".formatted(one, other)))
                .as("the savepoints %s and %s", one, other)
                .isEqualTo(rules.foldSavepoint(one).equals(rules.foldSavepoint(other)));
        database.execute("ROLLBACK");
    }

    private static boolean accepts(Database database, String statements) {
        try {
            database.execute(statements);
            return true;
        } catch (IllegalStateException refused) {
            return false;
        }
    }

    private static String character(String hex) {
        return Character.toString(Integer.parseInt(hex, 16));
    }
}
