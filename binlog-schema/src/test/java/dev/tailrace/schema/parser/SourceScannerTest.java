package dev.tailrace.schema.parser;

import static dev.tailrace.schema.Schemas.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.schema.Schemas;
import dev.tailrace.schema.statement.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceScannerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT INTO t (a, b) VALUES (1, SUBSTRING(x FROM 2)), (3, 4)                         | []
            REPLACE INTO t SELECT a, b FROM e.u FORCE INDEX (`PRIMARY`) WHERE a ORDER BY a, b    | [e.u]
            INSERT INTO t SELECT 1 FROM (u, (v JOIN w ON (a, b) = (1, 2))), x GROUP BY a, b      | [d.u, d.v, d.w, d.x]
            INSERT INTO t SELECT 1 FROM (SELECT a, b FROM u) s, v ON DUPLICATE KEY UPDATE a=1, b=2 | [d.u, d.v]
            INSERT INTO t SELECT 1 FROM u USE INDEX FOR ORDER BY (i, j), v                       | [d.u, d.v]
            UPDATE t SET a = (SELECT MAX(a) FROM u), b = 2 WHERE a IN (TABLE v)                  | [d.u, d.v]
            CREATE TABLE t SELECT 1 FROM DUAL UNION SELECT 2 FROM u                              | [d.u]
            """)
    void everyTableThatAStatementReadsIsFound(String sql, String sources) {
        Statement statement = Schemas.parse(MARIADB, sql);

        assertThat(statement.certain()).isTrue();
        assertThat(statement.sources()).hasToString(sources);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NEXT VALUE FOR s", "s.nextval", "e.abs(1)", "1 FROM { OJ u LEFT JOIN v ON 1 }"})
    void whatMayWriteOrHideAViewIsNotCertain(String selected) {
        assertThat(Schemas.parse(MARIADB, "INSERT INTO t SELECT " + selected).certain())
                .isFalse();
    }
}
