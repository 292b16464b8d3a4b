package dev.tailrace.it.engine;

import static dev.tailrace.it.engine.Numbers.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RecoveryIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Receiver receiver = new Receiver();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void afterSigtermARestartResumesWithNoGapAndNoRepeat(Database database) {
        Numbers numbers = new Numbers(database);
        tailrace.configure(database).catchUp();
        Run first = tailrace.follow();
        numbers.insert(3);
        first.awaitRows(3);

        Run rival = tailrace.follow();
        assertThat(rival.awaitExit()).isEqualTo(1);
        assertThat(rival.stderr()).contains("in use by another Tailrace");

        assertThat(first.terminate()).isZero();
        numbers.insert(2);
        assertThat(ids(first, tailrace.catchUp())).isEqualTo(numbers.stored());
        assertThat(first.stderr())
                .hasLineCount(1)
                .contains("level=info event=started sink=out server=" + Ports.HOST + ":"
                        + database.server().port() + " position=");
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void killedInsideALargeTransactionItResumesAtTheRowThatTheSinkLacks(Database database) {
        Numbers numbers = new Numbers(database);
        tailrace.configure(database.server(), receiver.sink("hook", database), "sinks.hook.max-bytes-in-flight = 64K");
        tailrace.catchUp();
        numbers.insert(2000);
        receiver.answer(request -> request < 5 ? 200 : Receiver.STALL);
        Run killed = tailrace.follow();
        killed.await("a stall", () -> receiver.requests() > 5);
        killed.await("a checkpoint inside the transaction", () -> checkpoint().contains("unfinished="));
        killed.kill();
        List<Integer> before = receiver.ids();

        receiver.answer(request -> 200);
        tailrace.catchUp();

        List<Integer> after =
                receiver.ids().subList(before.size(), receiver.ids().size());
        assertThat(after.get(0)).isBetween(2, before.size() + 1);
        assertThat(after).isEqualTo(numbers.stored().subList(after.get(0) - 1, 2000));
        assertThat(checkpoint()).doesNotContain("unfinished=");
    }

    @OnServers(ServerKind.MARIADB)
    void killedAtRandomMomentsItLeavesNoGapAndNoMergedLineInAFile(Database database) throws Exception {
        Numbers numbers = new Numbers(database);
        tailrace.configure(database).catchUp();
        Path output = Files.createFile(tailrace.folder().resolve("changes"));
        Random random = new Random(1);
        for (int round = Integer.getInteger("kills", 4); round > 0; round--) {
            long size = Files.size(output);
            Run run = Shell.start(tailrace, "exec tailrace run -c tailrace.conf >> changes");
            do {
                numbers.insert(1 + random.nextInt(300));
                assertThat(run.process().isAlive()).as("%s", run).isTrue();
                Thread.sleep(20);
            } while (Files.size(output) < size + 100 || random.nextInt(20) > 0);
            run.kill();
            Files.writeString(output, "{\"type\":\"INS", StandardOpenOption.APPEND);
        }
        numbers.insert(1);
        Shell.start(tailrace, "tailrace run -c tailrace.conf --until-caught-up >> changes")
                .awaitSuccess();

        List<String> whole = Files.readAllLines(output).stream()
                .filter(line -> line.endsWith("}"))
                .toList();
        assertThat(Numbers.idsInLines(whole).stream().distinct().toList()).isEqualTo(numbers.stored());
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aLinkThatIsCutOrFrozenIsFollowedAgainWithNoGapAndNoRepeat(Database database) {
        Numbers numbers = new Numbers(database);
        try (TcpProxy link = new TcpProxy(database.server().port())) {
            tailrace.configure(database, "source { port = " + link.port() + ", read-timeout = 3s }")
                    .catchUp();
            Run run = tailrace.follow();
            numbers.insert(1);
            run.awaitRows(1);

            link.cutAfter(100_000);
            numbers.insert(1000);
            run.awaitRows(1001);
            link.freeze();
            numbers.insert(1);
            run.await("a second loss", () -> run.stderr().split("event=reconnecting").length > 2);
            link.thaw();

            run.awaitRows(1002);
            assertThat(run.terminate()).isZero();
            assertThat(ids(run)).isEqualTo(numbers.stored());
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aServerThatHangsUpOnABlockedReaderIsFollowedAgainWithNoGapAndNoRepeat(ServerKind kind) {
        try (Server server = Servers.start(kind, "--net-write-timeout=1");
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (id INT, filler MEDIUMTEXT)");
            tailrace.configure(database).catchUp();
            // Far more than the sink's queue and the sockets' buffers hold.
            List<Integer> ids = IntStream.rangeClosed(1, 60).boxed().toList();
            ids.forEach(id -> database.execute("INSERT INTO t VALUES (" + id + ", REPEAT('x', 1000000))"));
            String dumps = "SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE COMMAND = 'Binlog Dump'";

            Run run = Shell.start(
                    tailrace,
                    "tailrace run -c tailrace.conf --until-caught-up"
                            + " | { head -c 1; until [ -e go ]; do sleep 0.1; done; cat; }");
            run.await(
                    "the server to hang up",
                    () -> !run.stdout().isEmpty() && database.value(dumps).equals("0"));
            Programs.run("touch", tailrace.folder().resolve("go"));

            assertThat(ids(run.awaitSuccess())).isEqualTo(ids);
            assertThat(run.stderr()).contains("event=reconnecting");
        }
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aDamagedCheckpointStopsTheSinkUntilAPositionIsSet(Database database) throws IOException {
        Numbers numbers = new Numbers(database);
        tailrace.configure(database).catchUp();
        String gtids = database.server().executedGtids();
        assertThat(checkpoint()).startsWith("sink=out position=").contains(" gtid=" + gtids.replace("\n", "") + " ");
        numbers.insert(2);
        Files.write(tailrace.folder().resolve("state/sink-out/checkpoint"), new byte[0]);

        Run damaged = tailrace.startCatchingUp();
        assertThat(damaged.awaitExit()).isEqualTo(1);
        assertThat(damaged.stderr()).contains("is damaged").doesNotContain("at dev.tailrace.");

        tailrace.start("checkpoint", "set", "-c", "tailrace.conf", "out", "--gtid", gtids)
                .awaitSuccess();
        assertThat(ids(tailrace.catchUp())).isEqualTo(numbers.stored());
        assertThat(tailrace.catchUp().rows()).isEmpty();
    }

    @OnServers(ServerKind.MARIADB)
    void thePositionMovesWhileEveryChangeIsFilteredOut(Database database) {
        Numbers numbers = new Numbers(database);
        tailrace.configure(database, "sinks.out.exclude = \"*.t\"").catchUp();
        Run run = tailrace.follow();

        numbers.insert(1);

        String gtids = database.server().executedGtids();
        run.await("the checkpoint to move", () -> checkpoint().contains(" gtid=" + gtids + " "));
        assertThat(run.stdout()).isEmpty();
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void sigtermWhileTheConfigurationIsBeingReadIsACleanStop() throws IOException {
        Programs.run("mkfifo", tailrace.configFile());
        Run run = tailrace.follow();

        // Opening a pipe waits for its reader, who then waits for the text.
        try (OutputStream unused = Files.newOutputStream(tailrace.configFile())) {
            assertThat(run.terminate()).isZero();
        }
        assertThat(run.stderr()).isEmpty();
    }

    private String checkpoint() {
        return tailrace.start("checkpoint", "show", "-c", "tailrace.conf")
                .awaitSuccess()
                .stdout();
    }
}
