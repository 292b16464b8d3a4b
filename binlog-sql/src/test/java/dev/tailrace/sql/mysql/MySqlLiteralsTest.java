package dev.tailrace.sql.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MySqlLiteralsTest {
    @Test
    void textIsQuotedOnlyWhereEverySessionReadsItAlike() {
        assertThat(MySqlLiterals.of("it's")).isEqualTo("_utf8mb4 'it''s'");
        assertThat(MySqlLiterals.of("a\\")).isEqualTo("_utf8mb4 X'615c'");
        assertThat(MySqlLiterals.of("é")).isEqualTo("_utf8mb4 X'c3a9'");
        assertThat(MySqlLiterals.of("")).isEqualTo("_utf8mb4 X''");
    }

    @Test
    void aTypeHoldsAnotherOnlyIfNoValueAndNoKeyChanges() {
        assertThat(MySqlTypes.holds("bigint(20)", "int unsigned", false)).isTrue();
        assertThat(MySqlTypes.holds("int(11)", "int unsigned", false)).isFalse();
        assertThat(MySqlTypes.holds("bigint(20) unsigned", "int", false)).isFalse();
        assertThat(MySqlTypes.holds("decimal(9,3)", "decimal(9,2)", false)).isFalse();
        assertThat(MySqlTypes.holds("datetime", "datetime(3)", false)).isFalse();
        assertThat(MySqlTypes.holds("char(9) COLLATE utf8mb4_bin", "varchar(9) COLLATE utf8mb4_bin", false))
                .isFalse();
        assertThat(MySqlTypes.holds("text COLLATE latin1_bin", "varchar(9) COLLATE utf8mb4_bin", false))
                .isFalse();
        assertThat(MySqlTypes.holds("varchar(9) COLLATE utf8mb4_general_ci", "varchar(9) COLLATE utf8mb4_bin", false))
                .isTrue();
        assertThat(MySqlTypes.holds("varchar(9) COLLATE utf8mb4_general_ci", "varchar(9) COLLATE utf8mb4_bin", true))
                .isFalse();
    }

    @Test
    void onlyADocumentWithANumberThatMySqlWouldMisreadIsBuiltFromItsParts() {
        assertThat(json("{\"a\": [1, -2.5, 3.0, true, \"\\\" 1.50\"]}")).isNull();
        assertThat(json("{\"a\": [1.50, 410.08081149220163, 0.10000000000000001, 1e-7, null, \"b\"]}"))
                .isEqualTo("CAST(JSON_OBJECT(JSON_UNQUOTE(_utf8mb4 '\"a\"'),JSON_ARRAY(1.50,410.08081149220163E0,"
                        + "0.10000000000000001,1e-7,null,CAST(_utf8mb4 '\"b\"' AS JSON))) AS JSON)");
        assertThat(json("[\"" + "\\n.".repeat(100_000) + "\"]")).isNull();
    }

    private static String json(String text) {
        return JsonFromText.of(text.getBytes(UTF_8), 0, text.length());
    }
}
