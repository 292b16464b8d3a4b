package dev.tailrace.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** Injects each {@link Fault}. A method returns once its fault has struck and been lifted, not once all has recovered. */
final class Faults {
    private static final int ENDED_BY_SIGTERM = 143;
    private static final String SESSIONS =
            "SELECT id FROM information_schema.processlist WHERE user = '" + Server.USER + "'";

    private final Rig rig;
    private final ServerPair servers;
    private final Workload workload;
    private final Random random;

    Faults(Rig rig, Workload workload, Random random) {
        this.workload = workload;
        this.rig = rig;
        this.servers = rig.servers();
        this.random = random;
    }

    void kill() {
        rig.run().kill();
        rig.requireNoFailure();
        rig.restart();
    }

    void terminate() {
        // A JVM that has only just started has no handler yet.
        assertThat(rig.run().terminate()).as("%s", rig.run()).isIn(0, ENDED_BY_SIGTERM);
        rig.requireNoFailure();
        rig.restart();
    }

    /** Stalls both sinks and both readers, at times for longer than every timeout. */
    void suspend() {
        signal("STOP");
        Unchecked.run(() -> Thread.sleep(random.nextInt(2500)));
        signal("CONT");
    }

    void cut() {
        rig.awaitProgress();
        rig.links().forEach(TcpProxy::cut);
    }

    /** Half of these fall among the first bytes of the next connection: in its login, checks or first events. */
    void cutAtAByte() {
        boolean early = random.nextBoolean();
        int bytes = random.nextInt(early ? 8000 : 100_000);
        for (TcpProxy link : rig.links()) {
            if (early) {
                link.cut();
            }
            link.cutAfter(bytes);
        }
        rig.await("a cut", () -> !rig.links().stream().allMatch(TcpProxy::isCutPending));
        rig.links().forEach(link -> link.cutAfter(Long.MAX_VALUE));
    }

    void freeze() {
        rig.awaitProgress();
        int before = connections();
        rig.links().forEach(TcpProxy::freeze);
        rig.await("the silence to be noticed", () -> connections() > before);
        rig.links().forEach(TcpProxy::thaw);
    }

    /** As an operator might. This also cuts the links between the servers, which use the same account. */
    void killSessions() {
        rig.awaitProgress();
        for (Server server : List.of(servers.primary(), servers.standby())) {
            try (Sql sql = server.connect()) {
                sql.column(SESSIONS).forEach(id -> killIfAlive(sql, id));
            }
        }
    }

    /** Stalls a sink, and fills its link until the server gives up on writing to it. */
    void hangUpOnBlockedReader() {
        String ballast = rig.database() + "." + Rig.BALLAST;
        try (Sql primary = servers.primary().connect();
                Sql standby = servers.standby().connect()) {
            primary.execute("CREATE TABLE IF NOT EXISTS " + ballast + " (id INT PRIMARY KEY, weight LONGTEXT)");
            // A sink that stalls while its link is down would never open one to block.
            String mark = "mark" + random.nextLong();
            primary.execute("REPLACE INTO " + ballast + " VALUES (0, '" + mark + "')");
            rig.await("the sink to be level", () -> rig.lastBallast().contains(mark));
            rig.webhook().turn(Webhook.Mood.STALLS);
            List<BlockedDumps> dumps = List.of(new BlockedDumps(primary), new BlockedDumps(standby));
            rig.await("a server to hang up", () -> {
                if (dumps.stream().noneMatch(BlockedDumps::exist)) {
                    primary.execute("REPLACE INTO " + ballast + " VALUES (1, REPEAT(UUID(), 10000))");
                }
                return dumps.stream().anyMatch(BlockedDumps::oneHasEnded);
            });
            rig.webhook().turn(Webhook.Mood.ACCEPTS);
        }
    }

    void restartServer() {
        if (random.nextBoolean()) {
            servers.restartPrimary();
        } else {
            servers.restartStandby();
        }
    }

    void crashServer() {
        servers.crashPrimary();
    }

    void failOver() {
        servers.failOver();
        rig.awaitProgress();
        servers.rejoin();
    }

    /** The sinks are moved to the standby, and must leave it by themselves. */
    void stallStandby() {
        rig.without(servers.primary(), () -> {
            rig.awaitProgress();
            Replication.pause(servers.standby());
        });
        rig.awaitCheckpoints(workload.mark());
        Replication.follow(servers.standby(), servers.primary());
    }

    /** Such transactions take GTIDs that the primary does not know, and hold nothing for the sinks. */
    void writeErrantly() {
        servers.writeToStandbyAlone(
                workload::mark,
                "ANALYZE TABLE " + rig.database() + "." + Workload.LEDGER,
                "REPLACE INTO " + rig.database() + "." + Workload.NUMBERS + " VALUES ("
                        + (1_000_000 + random.nextInt(1000)) + ")");
    }

    /** Until the sinks have stored a later position, a failover would rightly stop them. */
    void reseedStandby() {
        rig.without(servers.standby(), servers::reseedStandby);
        rig.awaitCheckpoints(workload.mark());
    }

    /** The standby goes back to a copy of its files, and so loses the end of a log that the sinks have read. */
    void restoreStandby() {
        Path backup = servers.backUpStandby();
        rig.without(servers.primary(), () -> rig.awaitCheckpoints(workload.mark()));
        servers.restoreStandby(backup);
        rig.awaitCheckpoints(workload.mark());
    }

    /**
     * A rolling schema change. Rows that a sink has yet to read could be from before or after it, which would rightly
     * stop that sink. So the table is written only here, and a server's clock shows which came first.
     */
    void alterUnlogged() {
        workload.writeRolling();
        rig.awaitCheckpoints(workload.mark());
        servers.awaitStandby();
        awaitNextSecond();
        for (Server server : List.of(servers.primary(), servers.standby())) {
            workload.swapColumnsUnlogged(server);
        }
        awaitNextSecond();
        workload.writeRolling();
        rig.awaitCheckpoints(workload.mark());
    }

    private static void awaitNextSecond() {
        Instant later = Instant.now().plusMillis(1100);
        Await.until("the next second", () -> Instant.now().isAfter(later));
    }

    /** A limit on file size fails a write part of the way through, as a full disk does. The sink must give up. */
    void fillOutput() {
        rig.awaitProgress();
        Run run = rig.run();
        long limit = rig.output().size() + random.nextInt(20_000);
        Programs.run("prlimit", "--pid", run.process().pid(), "--fsize=" + limit);
        run.awaitLog("event=sink_failed sink=out");
        assertThat(run.terminate()).as("%s", run).isEqualTo(1);
        assertThat(run.stderr().lines().filter(line -> line.contains("event=sink_failed")))
                .allMatch(line -> line.contains("File too large"));
        rig.restart();
    }

    void mistreatPosts(Webhook.Mood mood) {
        Webhook webhook = rig.webhook();
        int enough = webhook.mistreated() + 1 + (mood == Webhook.Mood.STALLS ? 0 : random.nextInt(3));
        webhook.turn(mood);
        rig.await("requests to mistreat", () -> webhook.mistreated() >= enough);
        webhook.turn(Webhook.Mood.ACCEPTS);
    }

    private void signal(String name) {
        rig.run().signal(name);
    }

    private int connections() {
        return rig.links().stream().mapToInt(TcpProxy::accepted).sum();
    }

    private static void killIfAlive(Sql sql, String id) {
        try {
            sql.execute("KILL " + id);
        } catch (IllegalStateException e) {
            assertThat(e).hasMessageContaining("Unknown thread id");
        }
    }

    /** Watches one server for readers that it cannot write to. */
    private static final class BlockedDumps {
        private final Sql sql;
        private List<String> blocked = List.of();

        BlockedDumps(Sql sql) {
            this.sql = sql;
        }

        boolean exist() {
            return !blocked.isEmpty();
        }

        boolean oneHasEnded() {
            List<String> before = blocked;
            blocked = sql.column(SESSIONS + " AND state IN ('Writing to net', 'Sending to client')");
            return !sql.column(SESSIONS).containsAll(before);
        }
    }
}
