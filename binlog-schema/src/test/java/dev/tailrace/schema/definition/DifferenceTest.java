package dev.tailrace.schema.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.Schemas;
import dev.tailrace.schema.parser.StatementParser;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.state.DatabaseState;
import dev.tailrace.schema.state.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        (a INT, b INT)                    | (a INT(11) COMMENT 'x', b INT, KEY (b))  | NONE
        (x XMLTYPE CHARSET latin1)        | (x LONGTEXT CHARSET latin1)              | NONE
        (e ENUM('a😀'))                   | (e ENUM('a?'))                           | NONE
        (e ENUM('a', 'b'))                | (e ENUM('a', 'b', 'c'))                  | HARMLESS
        (a INT NOT NULL UNIQUE)           | (a INT PRIMARY KEY)                      | HARMLESS
        (a INT)                           | (a INT NOT NULL)                         | HARMLESS
        (a INT)                           | (a INT) CHARSET latin1                   | HARMLESS
        (t TEXT CHARSET utf8)             | (t TEXT CHARSET utf8mb4)                 | HARMLESS
        (a INT, b INT)                    | (a INT, c INT, b INT)                    | LOGGED
        (a INT, b INT)                    | (b INT)                                  | LOGGED
        (a INT, v VARCHAR(5))             | (a BIGINT, v TEXT)                       | LOGGED
        (a INT, b INT)                    | (b INT, a INT)                           | UNLOGGED
        (a INT, b INT)                    | (b INT, c INT, a INT)                    | UNLOGGED
        (a INT, b INT)                    | (a INT, B INT)                           | UNLOGGED
        (a INT)                           | (a BIGINT UNSIGNED)                      | UNLOGGED
        (e ENUM('a', 'b'))                | (e ENUM('a', 'c', 'b'))                  | UNLOGGED
        (e ENUM('a', 'b'))                | (e ENUM('a'))                            | UNLOGGED
        (e ENUM('é'))                     | (e ENUM('Ã©'))                           | UNLOGGED
        (t TEXT CHARSET latin1)           | (t TEXT CHARSET cp1251)                  | UNLOGGED
        (b BINARY(16))                    | (b UUID)                                 | UNLOGGED
        """)
    void aChangeIsGradedByWhatATableMapWouldShowOfIt(String ours, String servers, Difference expected) {
        assertThat(Difference.between(table(ours), table(servers))).isEqualTo(expected);
    }

    private static DeclaredTable table(String definition) {
        Schema schema = new Schema(NameRules.ofAnyServer(false));
        schema.put("d", new DatabaseState("utf8mb4", true));
        Session session = Session.describing(Schemas.MARIADB, "d");
        StatementParser.parse("CREATE TABLE t " + definition, session).applyTo(schema, "the test");
        return schema.table(new TableName("d", "t")).definition();
    }
}
