package dev.tailrace.schema.statement;

import static dev.tailrace.schema.Schemas.MARIADB;
import static dev.tailrace.schema.Schemas.MYSQL;
import static dev.tailrace.schema.Schemas.after;
import static dev.tailrace.schema.Schemas.name;
import static dev.tailrace.schema.Schemas.spell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.Schemas;
import dev.tailrace.schema.state.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules in brief. RandomDdlIT holds them against the servers. */
class ChangeTest {
    private static final String TABLE = "CREATE TABLE t (a INT PRIMARY KEY, b TINYTEXT)";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            CHANGE a b BIGINT, CHANGE b a DATE                 | b BIGINT!, a DATE [b]
            ADD c BOOL AFTER z, RENAME COLUMN a TO z           | z INT!, c TINYINT, b TINYTEXT latin1 [z]
            DROP PRIMARY KEY, MODIFY a SERIAL AFTER b          | b TINYTEXT latin1, a BIGINT UNSIGNED!
            ADD c CHAR, DEFAULT CHARSET gbk, DROP a            | b TINYTEXT latin1, c CHAR(1) gbk
            CONVERT TO CHARACTER SET utf8 COLLATE utf8_bin     | a INT!, b TEXT utf8mb3 [a]
            ADD IF NOT EXISTS a DATE, DROP IF EXISTS z, DROP b | a INT! [a]
            DROP b, ADD (c INT REFERENCES first (x) ON DELETE SET NULL, KEY (c)) | a INT!, c INT [a]
            DROP b, ADD c INT PARTITION BY KEY (a)             | a INT!, c INT [a]
            DROP PRIMARY KEY, DROP b, CHANGE IF EXISTS z a DATE KEY | a INT!
            DROP PRIMARY KEY, DROP b, ADD IF NOT EXISTS p INT KEY | a INT!, p INT!
            DROP b, ADD c INT FIRST, ADD d INT, MODIFY c DATE  | a INT!, d INT, c DATE [a]
            ADD c INT, DROP b, CHANGE b c DATE FIRST           | c DATE, a INT! [a]
            MODIFY IF EXISTS z DATE, ADD IF NOT EXISTS z INT   | a INT!, b TINYTEXT latin1 [a]
            ADD IF NOT EXISTS z INT, DROP b, MODIFY a DATE     | a DATE!, z INT [a]
            ADD IF NOT EXISTS b INT UNIQUE, DROP b             | a INT! [a]
            DROP b, CHANGE a z DATE, ADD a INT FIRST           | a INT!, z DATE [a]
            DROP b, CHANGE a z DATE, ADD a INT                 | z DATE!, a INT [z]
            ORDER BY a, b DESC                                 | a INT!, b TINYTEXT latin1 [a]
            """)
    void theClausesOfOneAlterAllReferToTheTableBeforeIt(String clauses, String result) {
        assertThat(spell(after(MARIADB, TABLE, "ALTER TABLE t " + clauses), name("t")))
                .isEqualTo(result);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE t SHUFFLE COLUMNS",
                "ALTER TABLE t ADD c HOLOGRAM",
                "ALTER TABLE t DROP z",
                "ALTER TABLE t ADD a INT",
                "CREATE TABLE t SELECT 1"
            })
    void aStatementThatCannotBeFollowedLeavesOnlyItsOwnTableInDoubt(String statement) {
        Schema schema = after(
                MYSQL, TABLE, "CREATE TABLE u LIKE t", statement, "ALTER TABLE t ADD y INT", "RENAME TABLE t TO v");

        assertThat(spell(schema, name("v"))).startsWith("unknown: " + statement + " could not be followed");
        assertThat(spell(schema, name("u"))).isEqualTo("a INT!, b TINYTEXT latin1 [a]");
    }

    @Test
    void ifNotExistsDefinesOnlyATableThatSurelyWasNotThere() {
        Schema schema = after(
                MYSQL,
                TABLE,
                "CREATE TABLE IF NOT EXISTS t (z INT)",
                "CREATE TABLE IF NOT EXISTS u (z INT)",
                "CREATE TABLE IF NOT EXISTS unseen.v (z INT)",
                "DROP TABLE IF EXISTS unseen.w",
                "CREATE TABLE IF NOT EXISTS unseen.w (z INT)");

        assertThat(spell(schema, name("t"))).startsWith("a INT");
        assertThat(spell(schema, name("u"))).isEqualTo("z INT");
        assertThat(spell(schema, new TableName("unseen", "v"))).startsWith("unknown: it may have existed");
        assertThat(spell(schema, new TableName("unseen", "w"))).isEqualTo("z INT");
    }

    @Test
    void aGeneratedKeyStaysFirstForAsLongAsItIsInvisible() {
        Schema schema = after(
                MYSQL,
                "CREATE TABLE t (my_row_id bigint unsigned NOT NULL AUTO_INCREMENT /*!80023 INVISIBLE */, PRIMARY KEY (my_row_id))",
                "ALTER TABLE t ADD a INT FIRST",
                "ALTER TABLE t ALTER my_row_id SET VISIBLE",
                "ALTER TABLE t ADD b INT FIRST");

        assertThat(spell(schema, name("t"))).isEqualTo("b INT, my_row_id BIGINT UNSIGNED!, a INT [my_row_id]");
    }

    @Test
    void aRenameOfATemporaryTableMovesNoDefinition() {
        Schema schema = after(MARIADB, TABLE, "CREATE TABLE u (z INT)", "CREATE TEMPORARY TABLE t (z INT)");
        String before = spell(schema, name("t"));

        for (String rename : List.of("t TO v", "u TO t", "absent TO w")) {
            Statement statement = Schemas.parse(MARIADB, "RENAME TABLE " + rename);
            assertThat(statement.resolvedIn(schema).kind()).as(rename).isEqualTo(StatementKind.NONE);
            statement.applyTo(schema, "it");
        }

        assertThat(schema.tableNames()).containsExactly(name("t"), name("u"));
        assertThat(spell(schema, name("t"))).isEqualTo(before);
        assertThat(spell(schema, name("u"))).isEqualTo("z INT");
    }

    @Test
    void aStatementMarkedAsUsingATemporaryTableCountsUnlessOneHasItsName() {
        Schema schema = after(MARIADB, TABLE, "CREATE TABLE u LIKE t", "CREATE TEMPORARY TABLE t (a INT)");
        schema.settle();
        schema.revert(); // As after a cut link, which forgets whose it is.
        Map<String, Statement> resolved = new HashMap<>();
        for (String table : List.of("t", "u", "absent")) {
            Statement alter =
                    Schemas.parse(MARIADB, "ALTER TABLE " + table + " DROP b").with(new TemporaryUse.Marked(7, false));
            resolved.put(table, alter.resolvedIn(schema));
            alter.applyTo(schema, "it");
        }

        assertThat(resolved.get("u").kind()).isEqualTo(StatementKind.DDL);
        assertThat(spell(schema, name("u"))).isEqualTo("a INT! [a]");
        assertThat(resolved.get("t").kind()).isEqualTo(StatementKind.NONE);
        assertThat(resolved.get("t").subjects()).containsExactly(Subject.of(name("t")));
        assertThat(spell(schema, name("t"))).startsWith("unknown");
        assertThat(resolved.get("absent")).isEqualTo(Statement.NONE);
        assertThat(schema.isSurelyAbsent(name("absent"))).isTrue();
    }

    @Test
    void aRowMayBeWiderOnlyByWhatItsKeysAndVersioningHide() {
        Schema schema = after(MARIADB, "CREATE TABLE t (a TEXT UNIQUE, b INT UNIQUE) WITH SYSTEM VERSIONING");

        assertThat(schema.table(name("t"))
                        .definition()
                        .logged(name("t"), 9, Schemas.MARIADB)
                        .columns())
                .extracting(column -> column.role().name())
                .containsExactly("DATA", "DATA", "ROW_START", "ROW_END", "INTERNAL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE t ADD c INT FIRST, ADD UNIQUE k (c), RENAME COLUMN a TO z, RENAME TO u | true
            ALTER TABLE t ENGINE=MyISAM, CHARSET=gbk                                           | true
            RENAME TABLE t TO u, other TO t                                                    | true
            ALTER TABLE t MODIFY a INT AFTER b                                                 | false
            ALTER TABLE t ADD IF NOT EXISTS b INT                                              | false
            ALTER TABLE t RENAME COLUMN a TO z, ADD a INT FIRST                                | false
            ALTER TABLE t RENAME COLUMN a TO z, ADD a INT                                      | true
            ALTER TABLE t DROP PRIMARY KEY                                                     | false
            CREATE OR REPLACE TABLE t LIKE other                                               | false
            DROP DATABASE d                                                                    | false
            """)
    void undoingAStatementGivesTheTableBeforeItOrNothing(String statement, boolean reversible) {
        Schema schema = after(MARIADB, TABLE, "CREATE TABLE other (x INT)", statement);

        Schemas.parse(MARIADB, statement).undoIn(schema, statement);

        assertThat(spell(schema, name("t"))).startsWith(reversible ? "a INT!, b TINYTEXT latin1 [a]" : "unknown");
        assertThat(schema.isSurelyAbsent(name("t"))).isFalse();
    }
}
