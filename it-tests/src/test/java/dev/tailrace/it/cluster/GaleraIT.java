package dev.tailrace.it.cluster;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MARIADB_10_5;
import static dev.tailrace.it.server.ServerKind.MARIADB_11_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.feed.BinlogReader;
import dev.tailrace.it.feed.FeedClient;
import dev.tailrace.it.log.Changes;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "clusters", matches = "true")
class GaleraIT {
    private static final String[] WRITE_ALONE = {
        "SET wsrep_on = OFF", "CREATE DATABASE IF NOT EXISTS aside", "CREATE OR REPLACE TABLE aside.t (a INT)"
    };

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers({MARIADB_10_5, MARIADB, MARIADB_11_8})
    void aSinkFailsOverThereAndBackUnderWritesToBothNodes(ServerKind kind) {
        try (Galera galera = new Galera(kind, true);
                Accounts accounts = new Accounts(galera.first)) {
            Server first = galera.first;
            Server second = galera.second;
            first.execute(WRITE_ALONE);
            second.execute(WRITE_ALONE);
            galera.level();
            tailrace.configure(second, Accounts.SINK, Tailrace.hosts(second.port(), first.port()));
            Checked.of(tailrace).assertClean();
            tailrace.catchUp();
            Run run = tailrace.follow();
            accounts.keepWriting(first, second);
            Accounts.awaitMore(run);
            first.execute("ALTER TABLE bank.accounts ADD note TEXT");
            first.execute(WRITE_ALONE);
            second.execute(WRITE_ALONE);
            Accounts.awaitMore(run);

            second.stop();
            Accounts.awaitMore(run);
            second.start();
            Accounts.awaitMore(run);
            first.kill();
            Await.until(
                    "the survivor to lose its quorum",
                    () -> Galera.status(second, "wsrep_cluster_status").equals("non-Primary"));
            assertThat(Checked.of(tailrace).report()).contains("is cut off from its Galera cluster");
            second.execute("SET GLOBAL wsrep_provider_options = 'pc.bootstrap=YES'");
            Accounts.awaitMore(run);

            accounts.assertDelivered(run, second);
            System.out.println(kind + ": " + run.rows().size() + " changes");
        }
    }

    @OnServers({MARIADB_10_5, MARIADB, MARIADB_11_8})
    void withGalerasDefaultsASinkStaysOnItsNodeUntilTheFixIsApplied(ServerKind kind) {
        try (Galera galera = new Galera(kind, false);
                Accounts accounts = new Accounts(galera.first)) {
            Server first = galera.first;
            Server second = galera.second;
            // The second's numbers run ahead, so it would repeat what the first has.
            second.execute(WRITE_ALONE);
            tailrace.configure(first, Accounts.SINK, Tailrace.hosts(first.port(), second.port()));
            assertThat(Checked.of(tailrace).assertFails("cluster", "cluster").fixes("my.cnf"))
                    .contains("wsrep_gtid_mode=ON");
            assertThat(stop()).contains("wsrep_gtid_mode is OFF");
            try (BinlogReader feed = new BinlogReader(second)) {
                assertThat(feed.run().awaitExit()).isOne();
                assertThat(feed.run().stderr()).contains("wsrep_gtid_mode is OFF");
            }

            on(first);
            Checked.of(tailrace).assertClean();
            tailrace.catchUp();
            Stream.of(first, second, first).forEach(accounts::open);
            galera.level();
            List<JsonNode> rows = new ArrayList<>(tailrace.catchUp().rows());
            on(second);
            assertThat(stop()).contains("is not the one that the sink was reading", "wsrep_gtid_mode=ON");

            galera.restartWithSharedGtids();
            Stream.of(first, second).forEach(accounts::open);
            galera.level();
            rows.addAll(on(first).catchUp().rows());
            on(second);
            // Accepting that the old numbers differ does not get the sink past new ones that differ too.
            String skip = stop().replaceAll("(?s).*checkpoint skip -c FILE SINK ([\\d-]+).*", "$1");
            tailrace.start("checkpoint", "skip", "-c", "tailrace.conf", "out", skip)
                    .awaitSuccess();
            assertThat(stop()).contains("numbers the cluster's transactions differently");

            galera.reseedSecond();
            accounts.open(second);
            rows.addAll(tailrace.catchUp().rows());
            Accounts.assertEqual(rows, second);
        }
    }

    @OnServers({MARIADB_10_5, MARIADB, MARIADB_11_8})
    void nodesWhoseGtidsHaveDriftedApartWithinOneSecondAreToldApart(ServerKind kind) {
        try (Galera galera = new Galera(kind, true);
                Accounts accounts = new Accounts(galera.first)) {
            Server first = galera.first;
            Server second = galera.second;
            galera.level();
            on(first).catchUp();
            // For one transaction the second counts by itself, in the cluster's domain, and takes a number ahead.
            second.execute("SET GLOBAL wsrep_gtid_mode = OFF, GLOBAL gtid_domain_id = 0");
            second.execute("SET GLOBAL wsrep_slave_threads = 1");
            second.execute("SET wsrep_on = OFF", "CREATE DATABASE aside");
            second.execute(
                    "SET timestamp = 1700000000",
                    "INSERT INTO bank.accounts VALUES (-1, 0)",
                    "INSERT INTO bank.accounts VALUES (-2, 0)");
            second.execute("SET GLOBAL wsrep_gtid_mode = ON, GLOBAL gtid_domain_id = 12");
            galera.level();
            assertThat(tailrace.catchUp().rows()).hasSize(2);

            on(second);
            assertThat(stop()).contains("numbers the cluster's transactions differently");

            try (Tailrace unread = new Tailrace();
                    Tailrace unrecorded = new Tailrace()) {
                unread.configure(first, Accounts.SINK).catchUp();
                Changes.purgeAll(first);
                unrecorded.configure(first, Accounts.SINK).catchUp();
                accounts.open(first);
                galera.level();
                assertThat(stop(unread.configure(second, Accounts.SINK))).contains("transactions differently");
                assertThat(stop(unrecorded.configure(second, Accounts.SINK))).contains("no record of what that was");
            }

            second.execute("SET GLOBAL gtid_domain_id = 11");
            try (Tailrace fresh = new Tailrace()) {
                fresh.configure(first, Accounts.SINK, Tailrace.hosts(first.port(), second.port()));
                assertThat(Checked.of(fresh).assertFails("cluster").report()).contains("numbered in domain 11");
            }
        }
    }

    @OnServers({MARIADB_10_5, MARIADB, MARIADB_11_8})
    void aGapFromFailedDdlIsPassedButNotOneAcrossARestart(ServerKind kind) {
        try (Galera galera = new Galera(kind, true);
                Accounts accounts = new Accounts(galera.first)) {
            Server first = galera.first;
            Server second = galera.second;
            on(first).catchUp();
            assertThatThrownBy(() -> first.execute("DROP DATABASE absent")).hasMessageContaining("absent");
            accounts.open(first);
            galera.level();
            assertThat(on(second).catchUp().rows()).hasSize(1);
            assertThat(on(first).catchUp().rows()).isEmpty();
            accounts.open(first);
            assertThat(tailrace.catchUp().rows()).hasSize(1);

            // As after a full state transfer, the second has a row that it never logged.
            second.execute("SET sql_log_bin = 0", "INSERT INTO bank.accounts VALUES (-1, 0)");
            second.stop();
            second.start();
            accounts.open(first);
            galera.level();
            on(second);
            assertThat(stop()).contains("never logged");
        }
    }

    @OnServers({MARIADB_10_5, MARIADB, MARIADB_11_8})
    void aFeedAnnouncesTheOtherNodesGtidsOnlyOnceTheirRowsAreReadable(ServerKind kind) {
        int commits = 3000;
        try (Galera galera = new Galera(kind, true);
                Accounts accounts = new Accounts(galera.first);
                BinlogReader feed = new BinlogReader(galera.second);
                Sql writer = galera.first.connect();
                Sql reader = galera.second.connect()) {
            galera.level();
            galera.second.execute("SET GLOBAL binlog_commit_wait_count = 4, GLOBAL binlog_commit_wait_usec = 2000");
            FeedClient client = feed.connect();
            CompletableFuture<?> writes = Background.run(() -> {
                for (int id = 1; id <= commits; id++) {
                    writer.execute("INSERT INTO bank.accounts VALUES (" + id + ", 0)");
                }
            });
            for (int announced = 1; announced <= commits; announced++) {
                client.next();
                assertThat(reader.rows("SELECT id FROM bank.accounts WHERE id = " + announced))
                        .hasSize(1);
            }
            writes.join();
        }
    }

    @OnServers({MARIADB_10_5, MARIADB, MARIADB_11_8})
    void aSnapshotUnderWritesToBothNodesEqualsTheTable(ServerKind kind) {
        try (Galera galera = new Galera(kind, true);
                Accounts accounts = new Accounts(galera.first)) {
            galera.first.execute("USE bank", "INSERT INTO accounts SELECT -CAST(seq AS SIGNED), 0 FROM seq_1_to_20000");
            accounts.keepWriting(galera.first, galera.second);
            Run run = tailrace.configure(galera.second, Accounts.SINK, "sinks.out.start = snapshot")
                    .follow();
            run.await("the snapshot", () -> run.stdout().contains("SNAPSHOT_END"));
            accounts.close();
            galera.level();
            Map<Integer, Integer> table = Accounts.balances(galera.first);
            run.await("the copy to equal the table", () -> {
                Map<Integer, Integer> copy = new TreeMap<>();
                run.rows()
                        .forEach(row -> copy.put(
                                row.at("/after/id").asInt(),
                                row.at("/after/balance").asInt()));
                return copy.equals(table);
            });
        }
    }

    private Tailrace on(Server node) {
        return tailrace.configure(node, Accounts.SINK, "source.catch-up-timeout = 1 ms");
    }

    private String stop() {
        return stop(tailrace);
    }

    private static String stop(Tailrace sink) {
        Run run = sink.startCatchingUp();
        assertThat(run.awaitExit()).as(run.toString()).isNotZero();
        assertThat(run.rows()).isEmpty();
        return run.stderr();
    }
}
