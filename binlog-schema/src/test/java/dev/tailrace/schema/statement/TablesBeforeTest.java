package dev.tailrace.schema.statement;

import static dev.tailrace.schema.Schemas.MARIADB;
import static dev.tailrace.schema.Schemas.after;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.schema.Schemas;
import dev.tailrace.schema.state.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesBeforeTest {
    private final Schema schema = after(
            MARIADB,
            "CREATE TABLE t (id INT PRIMARY KEY, n INT, d DECIMAL(5,2), s VARCHAR(9), e ENUM('a','b')) ENGINE=InnoDB",
            "CREATE TABLE u (x INT, y INT AS (x + 1))");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ALTER TABLE t ADD c INT, DROP n, ADD UNIQUE (s), ALTER d SET DEFAULT 1 |
            ALTER TABLE t MODIFY n BIGINT, MODIFY s TEXT, MODIFY d DECIMAL(9,2)    |
            ALTER TABLE t MODIFY e ENUM('a','b','c'), ENGINE=InnoDB                |
            ALTER TABLE t COMMENT 'DROP PARTITION', ALGORITHM=COPY                 |
            ALTER TABLE t ADD PARTITION (PARTITION p VALUES IN (1))                |
            CREATE TABLE IF NOT EXISTS v (a INT)                                   |
            ALTER TABLE t ADD c CHAR(3) DEFAULT 'EUR'                              | COLUMN_FILLED
            ALTER TABLE t ADD c INT NOT NULL                                       | COLUMN_FILLED
            ALTER TABLE t ADD c INT AS (n + 1)                                     | COLUMN_FILLED
            ALTER TABLE t DROP n, ADD n INT                                        | COLUMN_FILLED
            ALTER TABLE t MODIFY d DECIMAL(5,0)                                    | VALUES_CHANGED
            ALTER TABLE t MODIFY n INT UNSIGNED                                    | VALUES_CHANGED
            ALTER TABLE t MODIFY n INT NOT NULL                                    | VALUES_CHANGED
            ALTER TABLE t MODIFY s VARCHAR(8)                                      | VALUES_CHANGED
            ALTER TABLE t MODIFY e ENUM('b','c')                                   | VALUES_CHANGED
            ALTER TABLE t MODIFY id INT AUTO_INCREMENT                             | VALUES_CHANGED
            ALTER TABLE t DROP PRIMARY KEY, ADD PRIMARY KEY (n)                    | VALUES_CHANGED
            ALTER TABLE t CONVERT TO CHARSET utf8mb4                               | VALUES_CHANGED
            ALTER TABLE u MODIFY y INT AS (x + 2)                                  | VALUES_CHANGED
            ALTER ONLINE IGNORE TABLE t ADD UNIQUE (n)                             | ROWS_ADDED_OR_REMOVED
            ALTER TABLE t DROP PARTITION p                                         | ROWS_ADDED_OR_REMOVED
            ALTER TABLE t TRUNCATE PARTITION p, q                                  | ROWS_ADDED_OR_REMOVED
            ALTER TABLE t EXCHANGE PARTITION p WITH TABLE u                        | ROWS_ADDED_OR_REMOVED
            ALTER TABLE t DISCARD TABLESPACE                                       | ROWS_ADDED_OR_REMOVED
            ALTER TABLE t UNION=(u)                                                | ROWS_ADDED_OR_REMOVED
            ALTER TABLE t ENGINE=BLACKHOLE                                         | UNKNOWN
            ALTER TABLE t SHUFFLE COLUMNS                                          | UNKNOWN
            ALTER TABLE unseen.t ADD c INT                                         | UNKNOWN
            CREATE TABLE v (x INT) ENGINE=MERGE UNION=(u)                          | UNKNOWN
            SET STATEMENT a=1 FOR CREATE OR REPLACE TABLE t (a INT)                | EMPTIED
            TRUNCATE t                                                             | EMPTIED
            DROP TABLE t, u                                                        | EMPTIED
            DROP DATABASE d                                                        | EMPTIED
            """)
    void theClausesSayWhatBecameOfTheRows(String sql, RowEffect effect) {
        assertThat(run(sql))
                .isNotEmpty()
                .allSatisfy(change ->
                        assertThat(change.rowEffects()).isEqualTo(effect == null ? Set.of() : Set.of(effect)));
    }

    @Test
    void columnsKeepTheirIdentityThroughARenameOfThemAndOfTheTable() {
        List<SchemaChange> changes =
                run("ALTER TABLE t CHANGE id n INT, CHANGE n id INT, DROP d, DROP e, ADD z INT, RENAME TO v");
        SchemaChange change = changes.get(0);
        assertThat(changes).containsExactly(change, change);
        assertThat(spell(change)).isEqualTo("RENAME_TABLE d.t d.v");
        assertThat(change.keptColumns()).isEqualTo(Map.of("n", "id", "id", "n", "s", "s"));
        assertThat(change.before().columns()).hasSize(5);
        assertThat(change.after().columns()).extracting(Column::name).containsExactly("n", "id", "s", "z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RENAME TABLE t TO x, u TO t, x TO u       | RENAME_TABLE d.u d.t; OTHER null null; RENAME_TABLE d.t d.u
            RENAME TABLE t TO old, u TO t             | RENAME_TABLE d.u d.t; RENAME_TABLE d.t d.old; RENAME_TABLE d.u d.t
            ALTER TABLE t CONVERT TABLE u TO PARTITION p VALUES IN (1) | ALTER_TABLE d.t d.t; ALTER_TABLE d.u null
            CREATE TABLE v LIKE t                     | CREATE_TABLE null d.v
            CREATE OR REPLACE TABLE t (a INT)         | REPLACE_TABLE null d.t
            CREATE INDEX i ON t (n)                   | ALTER_TABLE d.t d.t
            DROP TABLE t                              | DROP_TABLE d.t null
            CREATE VIEW v AS SELECT 1                 | OTHER null null
            ALTER DATABASE d CHARSET gbk              | ALTER_DATABASE null null
            """)
    void eachNameTellsOfTheTableThatHasItAfterwardsOrHadItBefore(String sql, String expected) {
        assertThat(run(sql).stream().map(TablesBeforeTest::spell)).containsExactly(expected.split("; "));
    }

    private List<SchemaChange> run(String sql) {
        Statement statement = Schemas.parse(MARIADB, sql).resolvedIn(schema);
        TablesBefore before = TablesBefore.of(statement, schema);
        statement.applyTo(schema, "it");
        return before.changesBy(statement, schema, UnaryOperator.identity());
    }

    private static String spell(SchemaChange change) {
        return change.kind() + " " + change.oldName() + " " + change.newName();
    }
}
