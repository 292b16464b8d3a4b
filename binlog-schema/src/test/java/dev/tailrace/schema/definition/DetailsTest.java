package dev.tailrace.schema.definition;

import static dev.tailrace.schema.Schemas.MARIADB;
import static dev.tailrace.schema.Schemas.after;
import static dev.tailrace.schema.Schemas.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.UniqueKey;
import dev.tailrace.schema.Schemas;
import dev.tailrace.schema.state.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules in brief. WholeDefinitionsIT holds them against the servers. */
class DetailsTest {
    private static final String CHILD =
            "CREATE TABLE t (a INT, b INT, FOREIGN KEY (a) REFERENCES p (id) ON DELETE CASCADE)";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            INT DEFAULT NULL                                | NONE              | ~~
            INT DEFAULT -07 NOT NULL                        | CONSTANT          | -7
            INT DEFAULT 1.6                                 | CONSTANT          |
            DECIMAL(5,2) DEFAULT '1.5'                      | CONSTANT          | 1.50
            DOUBLE DEFAULT -1.5e-3 NOT NULL                 | CONSTANT          |
            BIT(4) DEFAULT b'101'                           | CONSTANT          | 5
            CHAR(5) DEFAULT 'it''s'                         | CONSTANT          | it's
            ENUM('a') DEFAULT 'A'                           | CONSTANT          |
            DATE DEFAULT '2020-1-1'                         | CONSTANT          |
            TIMESTAMP DEFAULT '2020-01-01 00:00:00'         | CONSTANT          |
            DATETIME(3) DEFAULT now(3) ON UPDATE now(3)     | CURRENT_TIMESTAMP | ~~
            CHAR(36) DEFAULT uuid() NOT NULL                | EXPRESSION        | uuid()
            SERIAL                                          | AUTO_INCREMENT    | ~~
            INT AS ((a + 1) * 2)                            | VIRTUAL           | (a + 1) * 2
            INT GENERATED ALWAYS AS (a) PERSISTENT          | STORED            | a
            """)
    void aConstantIsKnownOnlyWhereTheServerStoresItAsItReads(String column, ValueSource source, String text) {
        ColumnDetails details = details(after(MARIADB, "CREATE TABLE t (a INT, c " + column + ")"), "t")
                .column("c");
        assertThat(details.source()).isEqualTo(source);
        assertThat(details.text()).isEqualTo(text);
    }

    @Test
    void aCollationIsKnownOnlyIfAStatementNamesIt() {
        Schema schema = after(
                MARIADB,
                "CREATE TABLE t (a CHAR, b CHAR CHARSET gbk, c CHAR BINARY, n INT) COLLATE utf8_unicode_ci",
                "ALTER TABLE t ADD d CHAR COLLATE uca1400_ai_ci",
                "ALTER TABLE t CHARSET latin1, ADD e CHAR");
        assertThat(details(schema, "t").columns())
                .extracting(ColumnDetails::collation)
                .containsExactly("utf8mb3_unicode_ci", null, "utf8mb3_bin", "", "utf8mb3_uca1400_ai_ci", null);
    }

    @Test
    void aKeyWhoseNameIsInDoubtLeavesTheKeysUnknownOnceOneIsDropped() {
        Schema schema = after(MARIADB, "CREATE TABLE t (a INT UNIQUE, b INT, UNIQUE (a, b), KEY (b), UNIQUE (b, a))");
        assertThat(details(schema, "t").uniqueKeys())
                .extracting(UniqueKey::name)
                .containsExactly("", "a", "a_2");
        Schemas.apply(schema, MARIADB, "DROP INDEX b_2 ON t");
        assertThat(details(schema, "t").uniqueKeys()).isNull();
    }

    @Test
    void aForeignKeyFollowsRenamesOfBothTablesThereAndBack() {
        List<String> renames = List.of("ALTER TABLE p RENAME COLUMN id TO k, RENAME TO q", "RENAME TABLE t TO e.u");
        Schema schema = after(MARIADB, "CREATE TABLE p (id INT KEY)", CHILD);
        TableDetails first = details(schema, "t");
        renames.forEach(sql -> Schemas.apply(schema, MARIADB, sql));
        TableName moved = new TableName("e", "u");
        assertThat(schema.table(moved).visible(moved).details().foreignKeys())
                .containsExactly(new ForeignKey(
                        "u_ibfk_1",
                        List.of("a"),
                        name("q"),
                        List.of("k"),
                        ForeignKey.Action.CASCADE,
                        ForeignKey.Action.RESTRICT));
        List.of(renames.get(1), renames.get(0))
                .forEach(sql -> Schemas.parse(MARIADB, sql).undoIn(schema, sql));
        assertThat(details(schema, "t")).isEqualTo(first);
    }

    @Test
    void whatCannotBeUndoneOrReadLeavesOnlyThatPartUnknown() {
        String drop = "ALTER TABLE t DROP FOREIGN KEY t_ibfk_1, ALTER b SET DEFAULT 1";
        Schema undone = after(MARIADB, CHILD, drop);
        Schemas.parse(MARIADB, drop).undoIn(undone, drop);
        assertThat(details(undone, "t").columns())
                .extracting(ColumnDetails::source)
                .containsExactly(ValueSource.NONE, ValueSource.UNKNOWN);
        assertThat(List.of(
                        undone,
                        after(MARIADB, CHILD, "ALTER TABLE t ADD FOREIGN KEY (b) REFERENCES p MATCH FULL"),
                        after(MARIADB, CHILD, "ALTER TABLE p SHUFFLE COLUMNS")))
                .allSatisfy(
                        schema -> assertThat(details(schema, "t").foreignKeys()).isNull());
    }

    @Test
    void tablesThatDifferOnlyInNameHaveOneDefinition() {
        Schema schema = after(MARIADB, CHILD, "CREATE DATABASE e", CHILD.replace("TABLE t", "TABLE e.u"));
        assertThat(schema.table(new TableName("e", "u")).definition())
                .isEqualTo(schema.table(name("t")).definition());
    }

    @Test
    void theServersDetailsAreTakenOnlyIfTheyAreOfTheSameMoment() {
        Details ours = after(MARIADB, "CREATE TABLE t (a INT DEFAULT 1, b INT DEFAULT 2)")
                .table(name("t"))
                .definition()
                .details();
        Details servers = after(MARIADB, "CREATE TABLE t (a INT DEFAULT 1, b INT DEFAULT 3 UNIQUE)")
                .table(name("t"))
                .definition()
                .details();
        assertThat(Details.UNKNOWN.reconciledWith(servers, true)).isEqualTo(servers);
        Details doubted = ours.reconciledWith(servers, false);
        assertThat(doubted.columns()).extracting(ColumnDetails::text).containsExactly("1", null);
        assertThat(doubted.uniqueKeys()).isNull();
        assertThat(doubted.foreignKeys()).isEmpty();
    }

    private static TableDetails details(Schema schema, String table) {
        return schema.table(name(table)).visible(name(table)).details();
    }
}
