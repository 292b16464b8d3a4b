package dev.tailrace.it.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** A crash can stop a server in the middle of writing its log. MySQL cuts the file back as it recovers; MariaDB does not. */
class TornLogIT {
    private static final int COMMIT_EVENT = 31;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(ServerKind.MARIADB)
    void whatACrashLeftHalfWrittenIsPassedOverButALostCommitIsNot(ServerKind kind) {
        try (Server server = Servers.startLocally(kind, Scratch.folder("torn"));
                Database database = server.newDatabase();
                Tailrace lookingAhead = new Tailrace()) {
            String insert = "INSERT INTO " + database.name() + ".t VALUES ";
            database.execute("CREATE TABLE t (a INT)");
            String created = server.executedGtids();
            tailrace.configure(database).catchUp();

            server.execute(insert + "(1)", insert + "(-1)");
            crashLosing(server, 5);
            server.execute(insert + "(2)");
            FilePosition afterTwo = Changes.endOfLog(server);
            server.execute(insert + "(-2)");
            crashLosing(server, Changes.endOfLog(server).offset() - afterTwo.offset() - 5);
            server.execute(insert + "(3)", insert + "(-3)");
            crashLosing(server, COMMIT_EVENT);

            List<String> committed = List.of("INSERT t 1", "INSERT t 2", "INSERT t 3");
            assertThat(Changes.rows(tailrace.catchUp())).isEqualTo(committed);
            // Starting in the past, this one also searches the torn files for DDL.
            lookingAhead.configure(database, "sinks.out.start.gtid = \"" + created + "\"");
            assertThat(Changes.rows(lookingAhead.catchUp())).isEqualTo(committed);

            server.execute(insert + "(4)");
            FilePosition afterFour = Changes.endOfLog(server);
            server.execute("FLUSH BINARY LOGS", insert + "(5)");
            cut(server, afterFour, 5);
            Run stopped = tailrace.startCatchingUp();
            assertThat(Changes.failure(stopped, 1)).contains("committed changes may be missing", afterFour.file());
            assertThat(stopped.events()).isEmpty();
        }
    }

    private static void crashLosing(Server server, long bytes) {
        FilePosition end = Changes.endOfLog(server);
        server.kill();
        cut(server, end, bytes);
        server.start();
    }

    private static void cut(Server server, FilePosition end, long bytes) {
        Unchecked.run(() -> {
            try (FileChannel file = FileChannel.open(server.binlogFile(end.file()), StandardOpenOption.WRITE)) {
                file.truncate(end.offset() - bytes);
            }
        });
    }
}
