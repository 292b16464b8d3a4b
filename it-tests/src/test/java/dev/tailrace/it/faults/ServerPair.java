package dev.tailrace.it.faults;

import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Two servers that replicate from each other with GTIDs, of which one at a time takes writes. One thread disturbs them
 * while others write.
 */
final class ServerPair {
    private static final Map<ServerKind, ServerPair> SHARED = new EnumMap<>(ServerKind.class);

    private final ReadWriteLock commits = new ReentrantReadWriteLock(true);
    private final ReadWriteLock fragileCommits = new ReentrantReadWriteLock(true);
    private volatile Server primary;
    private volatile Server standby;
    private volatile Term term = new Term();

    /** A time during which one server takes writes without a break. */
    static final class Term {
        private volatile boolean over;

        boolean isOver() {
            return over;
        }
    }

    private ServerPair(ServerKind kind) {
        String[] options = {
            "--max-binlog-size=16M",
            "--net-write-timeout=1",
            "--transaction-isolation=READ-COMMITTED",
            // MariaDB 10.11.19 has failed to replay its own redo log after a kill, so leave it little to replay.
            "--innodb-max-dirty-pages-pct=0.01",
            "--innodb-max-dirty-pages-pct-lwm=0.001"
        };
        CompletableFuture<Server> other = CompletableFuture.supplyAsync(() -> Servers.start(kind, options));
        primary = Servers.start(kind, options);
        standby = other.join();
        Replication.follow(standby, primary);
        Replication.follow(primary, standby);
    }

    /** Starting a server is slow, so tests share a pair and leave both of its servers running. */
    static ServerPair shared(ServerKind kind) {
        return SHARED.computeIfAbsent(kind, ServerPair::new);
    }

    Server primary() {
        return primary;
    }

    Server standby() {
        return standby;
    }

    /** Waits until the primary takes writes. */
    Term awaitTerm() {
        Await.until("a primary", () -> !term.isOver());
        return term;
    }

    /** Runs a statement that writes to the log, though not while a failover waits for the standby to have everything. */
    void commit(Sql session, String statement) {
        holding(commits.readLock(), () -> session.execute(statement));
    }

    /** The same for XA and DDL, which a crash can leave in a server's tables but not in its log, or the reverse. */
    void commitFragile(Sql session, String statement) {
        holding(fragileCommits.readLock(), () -> commit(session, statement));
    }

    void restartPrimary() {
        interruptWrites(primary::restart);
        Replication.follow(standby, primary);
    }

    void restartStandby() {
        standby.restart();
    }

    /** Kills the primary in the midst of its commits, and starts it again. */
    void crashPrimary() {
        interruptWrites(() -> {
            holding(fragileCommits.writeLock(), primary::kill);
            primary.start();
        });
        Replication.follow(standby, primary);
        if (primary.kind().isMariaDb()) {
            helpStandbyPastTheCrash();
        }
    }

    /** Kills the primary once the standby has all its commits, and turns the writers to the standby. */
    void failOver() {
        holding(commits.writeLock(), () -> {
            awaitStandby();
            interruptWrites(() -> {
                Server failed = primary;
                failed.kill();
                primary = standby;
                standby = failed;
            });
        });
    }

    /** Brings back the server that a failover killed. */
    void rejoin() {
        standby.start();
        Replication.follow(standby, primary);
    }

    /** @param writeOnPrimary makes the primary's next transaction, after which the standby can again say where it is */
    void writeToStandbyAlone(Runnable writeOnPrimary, String... statements) {
        Replication.detach(primary);
        standby.execute(statements);
        writeOnPrimary.run();
        awaitStandby();
        Replication.follow(primary, standby);
    }

    /** Leaves the standby as if it had been loaded from a dump of this moment. */
    void reseedStandby() {
        holding(commits.writeLock(), () -> {
            Replication.detach(primary);
            awaitStandby();
            Replication.seedAt(standby, primary.executedGtids());
            Replication.follow(standby, primary);
            Replication.follow(primary, standby);
        });
    }

    Path backUpStandby() {
        Path backup = Scratch.folder("backup").resolve("data");
        standby.stop();
        Programs.run("cp", "-a", dataOfStandby(), backup);
        rejoin();
        return backup;
    }

    void restoreStandby(Path backup) {
        standby.kill();
        Scratch.delete(dataOfStandby());
        Programs.run("mv", backup, dataOfStandby());
        rejoin();
    }

    private Path dataOfStandby() {
        return standby.binlogFile("any").getParent();
    }

    void awaitStandby() {
        Replication.awaitCaughtUp(standby, primary);
    }

    /** A MariaDB replica stops at an event that the crash left half written, until it asks again from there. */
    private void helpStandbyPastTheCrash() {
        String gtids = primary.executedGtids();
        try (Sql sql = standby.connect()) {
            Await.until("the standby to get past the crash", () -> {
                String status = sql.rows("SHOW SLAVE STATUS").toString();
                if (status.contains("binlog truncated") && status.contains("has read all relay log")) {
                    Replication.follow(standby, primary);
                }
                return sql.value("SELECT MASTER_GTID_WAIT('" + gtids + "', 0)").equals("0");
            });
        }
    }

    private void interruptWrites(Runnable outage) {
        term.over = true;
        outage.run();
        term = new Term();
    }

    private static void holding(Lock lock, Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
