package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Unchecked;
import java.net.HttpURLConnection;
import java.net.URI;

/** Of several hosts, a sink takes one that is unfiltered and keeping up, and says so when there is none. */
class HostsIT {

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aSinkLeavesAStoppedReplicaAndReturnsToTheFirstHostAndIsUnhealthyWithNowhereToGo(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            int status = Ports.free();
            pair.configure(pair.hosts(), "status.listen = \"" + Ports.HOST + ":" + status + "\"")
                    .catchUp();
            Run run = pair.tailrace.follow();
            pair.insert(pair.primary, 1);
            run.awaitRows(1);

            pair.level();
            pair.cutOffPrimary();
            pair.insert(pair.primary, 2);
            run.awaitRows(2);
            pair.reconnectPrimary();
            run.awaitLog("listed before it has caught up");

            pair.cutOffPrimary();
            pair.insert(pair.primary, 3);
            run.awaitRows(3);
            Replication.pause(pair.replica);
            pair.insert(pair.primary, 4);
            run.awaitLog("no other host will do").await("an unhealthy sink", () -> health(status) == 503);

            pair.reconnectPrimary();
            run.awaitRows(4);
            run.await("a healthy sink", () -> health(status) == 200);
            assertThat(Pair.values(run)).containsExactly(1, 2, 3, 4);
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aServerThatStaysBehindIsLeftAndARunThatEndsDoesNotTakeIt(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.configure(Tailrace.hosts(pair.replica.port(), pair.primary.port()))
                    .catchUp();
            Replication.pause(pair.replica);
            pair.insert(pair.primary, 1);
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(1);

            Replication.resume(pair.replica);
            pair.level();
            Run run = pair.tailrace.follow();
            pair.insert(pair.primary, 2);
            run.awaitRows(1);
            // Its threads still run, and one of them waits.
            try (Sql lock = pair.replica.connect()) {
                lock.execute("LOCK TABLES " + pair.database.name() + ".t READ");
                pair.insert(pair.primary, 3);
                run.awaitRows(2);
            }
            assertThat(run.stderr()).contains("Moving to", "stays behind");
        }
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aSingleReplicaIsReportedWhileItIsStoppedAndNotOnceItIsPromoted(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            int status = Ports.free();
            Run run = pair.configure(
                            "source.port = " + pair.replica.port(),
                            "status.listen = \"" + Ports.HOST + ":" + status + "\"")
                    .follow();
            Replication.pause(pair.replica);
            run.awaitLog("Mend its replication").await("an unhealthy sink", () -> health(status) == 503);

            pair.insert(pair.replica, 1);
            run.await("a healthy sink", () -> health(status) == 200);
        }
    }

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void aReplicaWillNotDoIfItsFiltersCanHitTheSinksTables(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.tailrace.catchUp();
            refilter(pair, "%.unwanted");
            pair.run(
                    pair.primary,
                    "INSERT INTO unwanted VALUES (1)",
                    "INSERT INTO t VALUES (1)",
                    "INSERT INTO unwanted VALUES (2)");
            pair.level();
            pair.on(pair.replica);
            if (kind.isMariaDb()) {
                // Nothing tells the gaps that its filter leaves from those of a later backup.
                String advice = Changes.failure(pair.tailrace.startCatchingUp(), 1);
                assertThat(advice).contains("never logged", "filtered");
                Changes.skipAsAdvised(pair.tailrace, advice);
            }
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(1);

            pair.cutOffPrimary();
            Run run = pair.configure(pair.hosts()).follow();
            pair.insert(pair.primary, 2);
            run.awaitRows(1);
            refilter(pair, pair.database.name() + ".t%");
            assertThat(Changes.failure(run, 1)).contains("began to leave out");

            pair.insert(pair.primary, 3);
            pair.level();
            pair.reconnectPrimary();
            String advice = Changes.failure(pair.tailrace.startCatchingUp(), 1);
            assertThat(advice).contains("began to leave out");
            Changes.skipAsAdvised(pair.tailrace, advice);
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(3);

            // With the last write its own, the replica looks like a primary that the sink is level with.
            pair.run(pair.replica, "ANALYZE TABLE t");
            assertThat(Changes.failure(pair.on(pair.replica).startCatchingUp(), 1))
                    .contains("leaves some of the sink's tables out");

            pair.insert(pair.primary, 4);
            pair.level();
            Replication.detach(pair.replica);
            pair.insert(pair.replica, 5);
            assertThat(Changes.failure(pair.on(pair.replica).startCatchingUp(), 1))
                    .contains("leaves some of the sink's tables out");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aNewSinkIsWarnedOfAHostThatIsBehindAndRefusesOneThatIsUnrelated(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            Checked.of(pair.tailrace).assertFails();
            try (Sql lock = pair.replica.connect()) {
                lock.execute("LOCK TABLES " + pair.database.name() + ".t READ");
                pair.insert(pair.primary, 1);
                assertThat(Checked.of(pair.tailrace).assertFails().topics("WARN"))
                        .contains("hosts");
            }

            Replication.seedAt(pair.replica, "");
            pair.insert(pair.replica, 2);
            Checked.of(pair.tailrace).assertFails("hosts");
            assertThat(Changes.failure(pair.tailrace.startCatchingUp(), 2)).contains("unrelated");
        }
    }

    private static void refilter(Pair pair, String pattern) {
        Replication.pause(pair.replica);
        pair.filter(pattern);
        Replication.resume(pair.replica);
    }

    private static int health(int port) {
        return Unchecked.get(() -> {
            HttpURLConnection request = (HttpURLConnection) URI.create("http://" + Ports.HOST + ":" + port + "/health")
                    .toURL()
                    .openConnection();
            try {
                return request.getResponseCode();
            } finally {
                request.disconnect();
            }
        });
    }
}
