package dev.tailrace.it.kafka;

import static dev.tailrace.it.kafka.Counters.bump;
import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** The product against a {@link HostedCluster}, logged in with OAuth. */
class HostedKafkaIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Tailrace standby = new Tailrace();

    @OnServers(MARIADB)
    void theManualsAclsAreEnoughAndAStandbyWaitsUntilTheFirstProcessHasGone(Database database) {
        Counters counters = new Counters(database);
        try (HostedCluster cluster = new HostedCluster(1);
                KafkaReader topic = cluster.broker(1).reader("db1\\..*counters")) {
            assertThat(Checked.of(tailrace.configure(database.server(), sink("out", cluster, "wrong-secret", database)))
                            .report())
                    .contains("invalid_client", "under producer")
                    .doesNotContain("wrong-secret", "at org.apache");
            String sink = sink("out", cluster, HostedCluster.SECRET, database) + "sinks.out.standby = true";
            tailrace.configure(database.server(), sink);
            standby.configure(database.server(), sink);
            database.execute("ALTER TABLE counters COMMENT 'DDL has a topic too'", bump(1, 5));

            cluster.tokens.down = true;
            Run first = tailrace.follow().awaitLog("event=retrying");
            cluster.tokens.down = false;
            topic.await(5);
            Run second = standby.follow().awaitLog("event=standby");
            database.execute(bump(1, 5));
            topic.await(10);
            assertThat(first.process().isAlive()).isTrue();
            assertThat(second.stderr()).doesNotContain("event=started");

            first.kill();
            database.execute(bump(1, 5));
            counters.assertEachChangeIsOnceAndInOrderIn(topic);
            Checked.of(tailrace).assertClean();
            assertThat(second.stderr()).contains("event=started").doesNotContain("level=warn", "level=error");
        }
    }

    @OnServers(MARIADB)
    @InLongRound(MARIADB)
    void eachChangeArrivesOnceWhileOneOfThreeBrokersIsKilledDuringCommits(Database database) {
        Counters counters = new Counters(database);
        // These ids hash to different partitions of the transaction log, so each broker is one sink's coordinator.
        List<String> sinks = List.of("a", "b", "c");
        try (HostedCluster cluster = new HostedCluster(3)) {
            tailrace.configure(
                    database.server(),
                    sinks.stream()
                            .map(name -> sink(name, cluster, HostedCluster.SECRET, database)
                                    + "sinks.%s.topic = db1.%1$s".formatted(name))
                            .toArray(String[]::new));
            List<KafkaReader> topics = sinks.stream()
                    .map(name -> cluster.broker(1).reader("db1." + name))
                    .toList();
            Run run = tailrace.follow();
            counters.underLoad(() -> {
                for (int kill = 0; kill < Integer.getInteger("kills", 4); kill++) {
                    KafkaBroker victim = cluster.broker(2 + kill % 2);
                    topics.forEach(topic -> Counters.awaitProgress(run, topic));
                    victim.kill();
                    Await.until(
                            "the broker to be missed",
                            () -> Unchecked.get(() -> cluster.admin
                                                    .describeCluster()
                                                    .nodes()
                                                    .get())
                                            .size()
                                    == 2);
                    topics.forEach(topic -> Counters.awaitProgress(run, topic));
                    victim.start();
                    cluster.awaitPreferredLeaders();
                }
            });
            topics.forEach(counters::assertEachChangeIsOnceAndInOrderIn);
            topics.forEach(KafkaReader::close);
            assertThat(run.terminate()).isZero();
        }
    }

    @OnServers(MARIADB)
    @InLongRound(MARIADB)
    void aStandbyTakesOverFromAFrozenProcessWhichWaitsInTurnWhenItIsRestarted(Database database) {
        Counters counters = new Counters(database);
        try (HostedCluster cluster = new HostedCluster(1);
                KafkaReader topic = cluster.broker(1).reader("db1\\..*counters")) {
            String sink = sink("out", cluster, HostedCluster.SECRET, database);
            tailrace.configure(database.server(), sink);
            standby.configure(database.server(), sink + "sinks.out.standby = true");
            counters.underLoad(() -> {
                Run first = Counters.awaitProgress(tailrace.follow(), topic);
                Run second = standby.follow().awaitLog("event=standby");

                first.signal("STOP");
                Counters.awaitProgress(second.awaitLog("event=started"), topic);
                first.signal("CONT");
                assertThat(first.awaitExit()).isEqualTo(1);

                Run restarted = tailrace.follow().awaitLog("event=standby");
                assertThat(Counters.awaitProgress(second, topic).terminate()).isZero();
                Counters.awaitProgress(restarted.awaitLog("event=started"), topic);
            });
            counters.assertEachChangeIsOnceAndInOrderIn(topic);
        }
    }

    private static String sink(String name, HostedCluster cluster, String secret, Database database) {
        return """
                sinks.%s {
                  %s
                  include = "%s.*", start.gtid = "%s", new-topics.partitions = 3, retry.max-delay = 500 ms
                }
                """.formatted(
                        name,
                        cluster.sinkKeysWithOAuth(secret),
                        database.name(),
                        database.server().executedGtids());
    }
}
