package dev.tailrace.it.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.ServerKind;

/** A sink goes on with another log only if that has the same history, with nothing missing and nothing to skip. */
class TakeoverIT {
    @OnServers(ServerKind.MARIADB)
    void aReplicaSeededAfterThePositionIsRefusedAndOneSeededAtItIsNot(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.on(pair.primary).catchUp();
            pair.insert(pair.primary, 1);
            String first = pair.tailrace.catchUp().rows().get(0).get("gtid").asText();
            pair.insert(pair.primary, 2, 3);
            reseed(pair);
            pair.insert(pair.primary, 4);
            pair.level();

            String gap = "never logged";
            assertThat(stop(pair.on(pair.replica))).contains(gap, "--snapshot");
            assertThat(Checked.of(pair.tailrace).assertFails("position").report())
                    .contains(gap);
            try (Tailrace fresh = new Tailrace()) {
                fresh.configure(
                        pair.database,
                        "source.port = " + pair.replica.port(),
                        "sinks.out.start.gtid = \"" + first + "\"");
                assertThat(stop(fresh)).contains(gap);
            }

            assertThat(Pair.values(pair.on(pair.primary).catchUp())).containsExactly(2, 3, 4);
            reseed(pair);
            pair.insert(pair.primary, 5);
            pair.level();
            Replication.detach(pair.replica);
            pair.insert(pair.replica, 6);
            assertThat(Pair.values(pair.on(pair.replica).catchUp())).containsExactly(5, 6);
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aStartInADomainThatTheLogLacksMustBeWhatWasAppliedAndThenOutlivesAPurge(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            Replication.seedAt(pair.replica, "7-1-10");
            assertThat(stop(startingAfter(pair, "7-1-5"))).contains("never logged");
            assertThat(stop(startingAfter(pair, "7-1-15"))).contains("lacks");

            startingAfter(pair, "7-1-10").catchUp();
            pair.insert(pair.replica, 1);
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(1);
            Changes.purgeAll(pair.replica);
            pair.insert(pair.replica, 2);
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(2);
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aReplicaThatWasSeededAgainWithoutEmptyingItsLogIsRefused(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.on(pair.primary).catchUp();
            Replication.pause(pair.replica);
            pair.insert(pair.primary, 1, 2);
            pair.replica.execute("SET GLOBAL gtid_slave_pos = '" + pair.primary.executedGtids() + "'");
            assertThat(stop(pair.on(pair.replica))).contains("never logged");

            Replication.resume(pair.replica);
            pair.insert(pair.primary, 3);
            pair.level();
            String advice = stop(pair.tailrace);
            assertThat(advice).contains("never logged");
            Changes.skipAsAdvised(pair.tailrace, advice);
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(3);
        }
    }

    @OnServers(ServerKind.MARIADB)
    void anErrantRowThatTheServerWouldSkipStopsTheSink(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.tailrace.catchUp();
            pair.insert(pair.replica, 100);
            pair.insert(pair.primary, 1, 2);
            pair.level();
            assertThat(Pair.values(pair.on(pair.primary).catchUp())).containsExactly(1, 2);
            Replication.detach(pair.replica);
            pair.insert(pair.replica, 3);

            String advice = stop(pair.on(pair.replica));
            assertThat(advice).contains("errant");
            Changes.skipAsAdvised(pair.tailrace, advice);
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(3);
        }
    }

    @OnEachFlavour
    void errantTransactionsThatHoldNothingForTheSinkOrPredateItStopNothingThereOrBack(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.insert(pair.replica, 100, 101);
            if (kind.isMariaDb()) {
                pair.run(pair.replica, "SET gtid_domain_id = 9", "ANALYZE TABLE t");
            }
            Changes.purgeAll(pair.replica);
            pair.tailrace.catchUp();
            pair.run(
                    pair.replica,
                    "ANALYZE TABLE t",
                    "INSERT INTO unwanted VALUES (1)",
                    "CREATE USER " + pair.database.name());
            pair.insert(pair.primary, 1, 2, 3, 4, 5, 6);
            pair.level();
            assertThat(pair.on(pair.primary).catchUp().rows()).hasSize(6);

            pair.insert(pair.primary, 7);
            pair.level();
            pair.replica.execute("SET GLOBAL read_only = ON");
            pair.run(pair.replica, "ANALYZE TABLE t");
            assertThat(Pair.values(pair.on(pair.replica).catchUp())).containsExactly(7);
            pair.insert(pair.primary, 8);
            assertThat(Pair.values(pair.on(pair.primary).catchUp())).containsExactly(8);

            pair.level();
            Changes.purgeAll(pair.replica);
            pair.insert(pair.primary, 9);
            pair.level();
            assertThat(Pair.values(pair.on(pair.replica).catchUp())).containsExactly(9);
        }
    }

    @OnEachFlavour
    void aPurgedErrantTransactionAndADeliveredOneThatTheServerLacksEachStopTheSink(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.tailrace.catchUp();
            pair.run(pair.replica, "ANALYZE TABLE t");
            pair.insert(pair.primary, 1, 2);
            pair.level();
            pair.on(pair.primary).catchUp();
            Changes.purgeAll(pair.replica);
            String advice = stop(pair.on(pair.replica));
            assertThat(advice).contains("has purged");
            Changes.skipAsAdvised(pair.tailrace, advice);

            pair.insert(pair.replica, 100);
            pair.insert(pair.primary, 3, 4);
            pair.level();
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(100, 3, 4);
            pair.insert(pair.primary, 5);
            advice = stop(pair.on(pair.primary));
            assertThat(advice).contains("lacks");
            Changes.skipAsAdvised(pair.tailrace, advice);
            assertThat(Pair.values(pair.tailrace.catchUp())).containsExactly(5);
        }
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aResetIsNoticedEvenOnceTheFileOfThatNameIsPurged(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            pair.on(pair.primary).catchUp();
            Replication.detach(pair.replica);
            Replication.resetLog(pair.primary);
            Changes.purgeAll(pair.primary);
            pair.insert(pair.primary, 1, 2, 3, 4, 5, 6, 7);

            assertThat(stop(pair.tailrace)).contains("was reset");
        }
    }

    @OnEachFlavour
    void serversThatWereRestoredAndHaveUsedTheSameGtidsAgainStopTheSink(ServerKind kind) {
        try (Pair pair = new Pair(kind)) {
            String backup = pair.primary.executedGtids();
            pair.on(pair.primary).catchUp();
            // A replica that logged its own clock would now differ from its source.
            pair.run(pair.primary, "SET timestamp = UNIX_TIMESTAMP() - 600", "INSERT INTO t VALUES (1)");
            pair.level();
            pair.tailrace.catchUp();
            pair.run(pair.primary, "SET timestamp = UNIX_TIMESTAMP() - 300", "INSERT INTO t VALUES (2)");
            pair.level();
            assertThat(Pair.values(pair.on(pair.replica).catchUp())).containsExactly(2);

            Replication.seedAt(pair.replica, backup);
            Replication.seedAt(pair.primary, backup);
            if (kind.isMariaDb()) {
                pair.primary.execute("SET GLOBAL gtid_binlog_state = '" + backup + "'");
            }
            pair.insert(pair.primary, 3, 4, 5);

            assertThat(stop(pair.on(pair.primary))).contains("another history under the same GTIDs");
        }
    }

    private static Tailrace startingAfter(Pair pair, String gtids) {
        return pair.configure("source.port = " + pair.replica.port(), "sinks.out.start.gtid = \"" + gtids + "\"");
    }

    private static void reseed(Pair pair) {
        pair.level();
        Replication.seedAt(pair.replica, pair.primary.executedGtids());
        pair.follow();
    }

    /** Runs twice, since a restart must not slip past the refusal. */
    private static String stop(Tailrace tailrace) {
        Run first = tailrace.startCatchingUp();
        Changes.failure(first, 1);
        Run second = tailrace.startCatchingUp();
        String said = Changes.failure(second, 1);
        assertThat(first.stdout() + second.stdout()).isEmpty();
        return said;
    }
}
