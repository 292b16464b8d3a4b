package dev.tailrace.schema.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.Schemas;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files beside this test are what the real tools wrote for one database, with a view, a trigger and a procedure. */
class SchemaDumpTest {
    private static final TableName ITEMS = new TableName("shop", "items");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"mysql-8.4.sql", "mariadb-10.11.sql"})
    void aDumpGivesTheSameTablesHoweverItWasSaved(String file) throws IOException {
        String dump = dump(file);
        for (String saved : List.of(
                dump,
                "\uFEFF" + dump.replace("\n", "\r\n"),
                "\n\n" + dump.replace("\n", "  \n").strip(),
                dump.replace('\n', '\r'))) {
            Schema schema = read(saved.getBytes(UTF_8));

            assertThat(Schemas.spell(schema, ITEMS))
                    .isEqualTo(
                            "id BIGINT UNSIGNED!, name VARCHAR(20) latin1!, size ENUM[S, it's, é] utf8mb4, price DECIMAL(8,2),"
                                    + " note TEXT latin1, code BINARY(2), total INT, id2 INT [id]");
            assertThat(Schemas.spell(schema, new TableName("shop", "order lines")))
                    .isEqualTo("item INT!, n INT UNSIGNED! [n, item]");
            assertThat(schema.table(ITEMS).writesThrough()).isTrue();
            assertThat(schema.table(new TableName("shop", "cheap"))).isEqualTo(TableState.VIEW);
        }
    }

    @Test
    void aDumpWithoutTableOptionsGivesColumnsButGuessesNoCharset() throws IOException {
        Schema schema = read(dump("mariadb-10.11-compact-ansi.sql").getBytes(UTF_8));

        assertThat(Schemas.spell(schema, new TableName("shop", "order lines")))
                .isEqualTo("item INT!, n INT UNSIGNED! [n, item]");
        assertThat(Schemas.spell(schema, ITEMS)).contains("note TEXT,");
        assertThat(schema.database("shop").charset()).isEqualTo("latin1");
    }

    @Test
    void aQuestionMarkInADumpedLabelIsTrustedOnlyOnceChecked() throws IOException {
        String dump = dump("mysql-8.4.sql").replace("'S'", "'?'");

        assertThat(Schemas.spell(read(dump.getBytes(UTF_8)), ITEMS))
                .startsWith("unknown")
                .contains("-- tailrace: labels checked");
        assertThat(Schemas.spell(read((dump + "-- tailrace: labels checked").getBytes(UTF_8)), ITEMS))
                .contains("ENUM[?, ");
    }

    @Test
    void aFileThatCannotBeUsedIsRefusedWithItsCause() throws IOException {
        assertRefused("\ncreate table t (a int);".getBytes(UTF_8), "line 2", "USE name;");
        assertRefused("USE d;\nCREATE TABLE t (a ENUM('x".getBytes(UTF_8), "line 2", "quote is never closed");
        assertRefused("USE d;\nCREATE TABLE t (a INT,\n".getBytes(UTF_8), "cut short");
        assertRefused(dump("mysql-8.4.sql").getBytes(StandardCharsets.UTF_16), "UTF-8");
        assertRefused(new byte[0], "no CREATE TABLE");
        assertThatThrownBy(() ->
                        SchemaDump.read(folder.resolve("absent.sql"), NameRules.ofAnyServer(false), Schemas::dialectOf))
                .hasMessageContaining("does not exist");
    }

    private void assertRefused(byte[] content, String... cause) {
        assertThatThrownBy(() -> read(content))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(cause);
    }

    private Schema read(byte[] content) throws IOException {
        return SchemaDump.read(
                Files.write(folder.resolve("schema.sql"), content), NameRules.ofAnyServer(false), Schemas::dialectOf);
    }

    private static String dump(String file) throws IOException {
        try (InputStream in = SchemaDumpTest.class.getResourceAsStream(file)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
