package dev.tailrace.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.StockClient;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReadLaterTablesIT {
    @AutoClose
    final Administrator admin = new Administrator();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aServerOrItsDumpNamesTheColumnsOfTheirTimeOrNotAtAll(Database database) {
        database.execute("CREATE TABLE t (a INT PRIMARY KEY, b INT); CREATE TABLE u (old INT)");
        Path first = database.server()
                .fileOf(() -> database.execute(
                        "INSERT INTO t VALUES (1, 2); INSERT INTO u VALUES (3)",
                        "ALTER TABLE u CHANGE old new INT; INSERT INTO u VALUES (4)"));
        database.execute("ALTER TABLE t RENAME COLUMN a TO b, RENAME COLUMN b TO a");
        database.execute("ALTER TABLE t ADD c INT FIRST; RENAME TABLE t TO v");
        FilePosition end = endOfLog(database);
        String tables =
                "USE %s;\r\n%s;\r\n%s;\r\n".formatted(database.name(), create(database, "v"), create(database, "u"));
        admin.write("bare.sql", tables);
        admin.write(
                "today.sql",
                "-- CHANGE MASTER TO MASTER_LOG_FILE='%s', MASTER_LOG_POS=%d;\r\n%s"
                        .formatted(end.file(), end.offset(), tables));
        String read = "tailrace read --format text --operations insert --include '%s.*' %s "
                .formatted(database.name(), first);
        admin.of(database.server());

        Run server = admin.starts(read + "--defaults-file .my.cnf");
        Run dump = admin.starts(read + database.server().binlogFile(end.file()) + " --current-schema today.sql");

        for (Run run : List.of(server.awaitSuccess(), dump.awaitSuccess())) {
            assertThat(run.stdout()).contains(".t a=1  b=2\n", ".u  @1=3\n", ".u  new=4\n");
            assertThat(run.stderr()).contains("event=untyped", "has changed it since");
        }
        assertThat(admin.fails(2, read + "--current-schema today.sql")).contains("was made at " + end);
        assertThat(admin.fails(2, read + "--current-schema bare.sql")).contains("--master-data=2");
    }

    @Test
    void purgedFilesAreProvedOnlyIfTheyReachTheServersOldest() {
        try (Server server = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("purged"));
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE parent (id INT PRIMARY KEY); INSERT INTO parent VALUES (1), (2)");
            database.execute("CREATE TABLE child (p INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE)");
            Path first = server.fileOf(
                    () -> database.execute("INSERT INTO child VALUES (1), (2); DELETE FROM parent WHERE id = 1"));
            Path second = server.binlogFile(endOfLog(database).file());
            database.execute("ALTER TABLE child RENAME COLUMN p TO q");
            String kept = Administrator.rotate(database);
            admin.runs("cp %s %s .".formatted(first, second));
            // A file is purged only once no recovery can need it.
            Await.until("the purge", () -> {
                database.execute("PURGE BINARY LOGS TO '" + kept + "'");
                return database.column("SHOW BINARY LOGS").size() == 1;
            });
            String read = "tailrace read --defaults-file .my.cnf --format sql --operations insert,delete "
                    + first.getFileName();

            assertThat(admin.of(server).fails(2, read)).contains("does not go on from");
            assertThat(admin.runs(read.replace("sql", "text") + " " + second.getFileName())
                            .stdout())
                    .contains("id=1  may cascade to [" + database.name() + ".child]");
            String script = admin.runs(read + " " + second.getFileName()).stdout();

            database.execute(
                    "DELETE FROM child; INSERT INTO parent VALUES (1); ALTER TABLE child RENAME COLUMN q TO p");
            StockClient.run(server, script).awaitSuccess();
            assertThat(database.column("SELECT p FROM child")).containsExactly("2");
        }
    }

    private static String create(Database database, String table) {
        return database.rows("SHOW CREATE TABLE " + table).get(0).get("Create Table");
    }

    private static FilePosition endOfLog(Database database) {
        List<Map<String, String>> files = database.rows("SHOW BINARY LOGS");
        Map<String, String> last = files.get(files.size() - 1);
        return new FilePosition(last.get("Log_name"), Long.parseLong(last.get("File_size")));
    }
}
