package dev.tailrace.it.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class XaIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void rowsWaitForTheVerdictAndCarryItsGtid(Database database) {
        database.execute("CREATE TABLE t (a INT)");
        tailrace.configure(database).catchUp();

        try (Sql kept = database.connect();
                Sql dropped = database.connect()) {
            prepare(kept, "'k', X'00ff', 7", "INSERT INTO t VALUES (1)");
            prepare(dropped, "'d'", "INSERT INTO t VALUES (2)");
            database.execute("XA START 'o'; INSERT INTO t VALUES (3); XA END 'o'; XA COMMIT 'o' ONE PHASE");
            assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 3");

            dropped.execute("XA ROLLBACK 'd'");
            GtidPosition beforeCommit = GtidPosition.parse(database.server().executedGtids());
            kept.execute("XA COMMIT 'k', X'00ff', 7");

            List<JsonNode> rows = tailrace.catchUp().rows();
            assertThat(rows.stream().map(Changes::brief)).containsExactly("INSERT t 1");
            assertThat(beforeCommit.with(Gtid.parse(rows.get(0).get("gtid").asText())))
                    .isEqualTo(GtidPosition.parse(database.server().executedGtids()));
        }
    }

    @OnEachFlavour
    void aCommitWhosePrepareCameBeforeTheStartIsFoundInTheOlderLogs(Database database) {
        database.execute("CREATE TABLE t (a INT)");
        prepare(database, "'again'", "INSERT INTO t VALUES (1)");
        database.execute("XA COMMIT 'again'");
        prepare(database, "'again'", "INSERT INTO t VALUES (2)");
        database.server().execute("FLUSH BINARY LOGS");
        tailrace.configure(database).catchUp();

        database.execute("XA COMMIT 'again'");

        assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 2");
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void heldRowsOutliveTheirLogButASinkThatNeverSawThemStops(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase();
                Tailrace late = new Tailrace()) {
            database.execute("CREATE TABLE t (a INT, b MEDIUMTEXT)");
            tailrace.configure(database).catchUp();
            prepare(database, "'big'", "INSERT INTO t VALUES (1, REPEAT('x', 3000000)), (2, 'y')");
            server.execute("FLUSH BINARY LOGS");
            assertThat(tailrace.catchUp().events()).isEmpty();
            Changes.purgeAll(server);
            late.configure(database).catchUp();

            database.execute("XA COMMIT 'big'");

            assertThat(tailrace.catchUp().rows().stream()
                            .map(row -> row.at("/after/b").asText()))
                    .containsExactly("x".repeat(3_000_000), "y");
            String failure = Changes.failure(late.startCatchingUp(), 1);
            assertThat(failure).contains("XA transaction X'626967'", "purged");

            database.execute("INSERT INTO t VALUES (3, 'z')");
            Changes.skipAsAdvised(late, failure);
            assertThat(Changes.rows(late.catchUp())).containsExactly("INSERT t 3");
        }
    }

    private static void prepare(Sql session, String xid, String work) {
        session.execute("XA START " + xid, work, "XA END " + xid, "XA PREPARE " + xid);
    }
}
