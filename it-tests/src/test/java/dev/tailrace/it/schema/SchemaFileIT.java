package dev.tailrace.it.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class SchemaFileIT {
    private static final String DUMPS = "binlog-schema/src/test/resources/dev/tailrace/schema/dump/";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void filesAreNamedByADumpAndByTheirOwnStatements(Database database) throws IOException {
        Server server = database.server();
        Path real = Programs.inProject(DUMPS + (server.kind().isMariaDb() ? "mariadb-10.11.sql" : "mysql-8.4.sql"));
        String dump = Files.readString(real, ISO_8859_1).replace("shop", database.name());
        Files.writeString(tailrace.folder().resolve("dump.sql"), dump, ISO_8859_1);
        database.execute(
                "CREATE TABLE items (id SERIAL PRIMARY KEY, name VARCHAR(20) NOT NULL, size ENUM('S', 'it''s', 'é') CHARSET utf8mb4,"
                        + " price DECIMAL(8,2), note TEXT, code BINARY(2), total INT AS (id2 + 1), id2 INT) CHARSET latin1",
                "CREATE TABLE `order lines` (item INT, n INT, added INT)",
                "FLUSH BINARY LOGS",
                "INSERT INTO items (id, name, size, id2) VALUES (18446744073709551615, 'ü', 3, 1)",
                "ALTER TABLE items DROP price, DROP note, DROP code, DROP total, MODIFY id2 INT FIRST; DELETE FROM items",
                "CREATE TABLE made (a INT UNSIGNED, b CHAR(1) CHARSET gbk); INSERT INTO made VALUES (4294967295, '水')",
                "INSERT INTO `order lines` VALUES (1, 2, 3)");
        List<Path> files = server.binlogFiles();

        Run run = tailrace.start(
                        "read",
                        "--schema",
                        "dump.sql",
                        files.get(files.size() - 1).toString())
                .awaitSuccess();

        assertThat(Rows.of(run))
                .containsExactly(
                        "items {id:18446744073709551615,name:ü,size:é,price:null,note:null,code:null,total:2,id2:1}",
                        "items {id2:1,id:18446744073709551615,name:ü,size:é}",
                        "made {a:4294967295,b:水}",
                        "order lines {@1:1,@2:2,@3:3}");
        assertThat(run.stderr()).contains("order lines", "does not match the log");
    }

    @OnEachFlavour
    void aTableWhoseDatabaseIsNotInTheFilesKeepsItsNamesAndGuessesNoCharset(Database database) {
        database.execute("FLUSH BINARY LOGS", "CREATE TABLE t (a INT, b VARCHAR(9)); INSERT INTO t VALUES (-1, 'x')");
        List<Path> files = database.server().binlogFiles();

        Run run = tailrace.start("read", files.get(files.size() - 1).toString()).awaitSuccess();

        assertThat(Rows.of(run)).singleElement().asString().startsWith("t {a:-1,b:");
        assertThat(run.rows().get(0).has("untyped"))
                .isEqualTo(database.server().kind().isMariaDb());
    }
}
