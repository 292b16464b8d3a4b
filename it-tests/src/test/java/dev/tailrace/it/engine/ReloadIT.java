package dev.tailrace.it.engine;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.feed.FeedClient;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.status.StatusPort;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** SIGHUP, as {@code systemctl reload} sends it. */
class ReloadIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Receiver receiver = new Receiver();

    @OnServers(MARIADB)
    void underLoadOnlyWhatChangedRestartsAWrongFileChangesNothingAndEachRowArrivesOnce(Database database)
            throws IOException {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
        StatusPort status = new StatusPort();
        Path token = Files.writeString(tailrace.folder().resolve("token"), "first-secret");
        Path ca = Files.copy(Authority.shared().certificate(), tailrace.folder().resolve("ca.pem"));
        int port = Ports.free();
        String base = String.join(
                "\n",
                "source { server-id = 770000, tls.ca = ca.pem }",
                status.setting(),
                receiver.sink("hook", database),
                "sinks.hook.headers.X-Token = ${file.token}",
                "sinks.feed { type = proxysql, listen = \"" + Ports.HOST + ":" + port + "\" }");
        tailrace.configure(database, base).catchUp();
        Run run = tailrace.follow().awaitLog("event=feed_open");
        AtomicBoolean writing = new AtomicBoolean(true);
        CompletableFuture<Integer> written = CompletableFuture.supplyAsync(() -> write(database, writing));
        try (FeedClient feed = FeedClient.tryConnect(Ports.HOST, port, false).orElseThrow()) {
            assertThat(run.reload()).contains(outcome("", "", "", 3));

            Files.writeString(token, "second-secret");
            assertThat(run.reload()).contains(outcome("hook", "", "", 2));
            run.await(
                    "the new secret",
                    () -> receiver.requests() > 0 && receiver.header("X-Token").equals("second-secret"));

            // It comes first by name, and must not take the server id of a sink that runs.
            String added = "sinks.a { type = stdout, include = \"?none.none\" }";
            tailrace.configure(database, base, added, "sink-defaults.ack-timeout = 1 m");
            assertThat(run.reload()).contains(outcome("hook,out", "a", "", 1));
            run.awaitLog("event=started sink=a ");
            assertThat(status.get("/metrics").body()).contains("sink=\"a\"", "sink=\"hook\"");

            assertRefused(run, database, "not valid HOCON", base, "sinks {");
            assertRefused(run, database, "sinks.out.formt is not a known key", base, "sinks.out.formt = maxwell");
            assertRefused(
                    run, database, "cannot change state-dir,status.jmx", base, "state-dir = other, status.jmx = false");
            assertRefused(run, database, "nosuch", base, "sinks.out.rules = [{ table = \"*.t\", drop = [nosuch] }]");
            assertRefused(run, database, "Access denied", base, "source.password = wrong-secret");
            assertRefused(
                    run,
                    database,
                    "Sink hook:",
                    base,
                    "sinks.hook.url = \"http://" + Ports.HOST + ":" + Ports.free() + "\"");

            tailrace.configure(database, base, "sink-defaults.ack-timeout = 1 m");
            assertThat(run.reload()).contains(outcome("", "", "a", 3));
            assertThat(status.get("/metrics").body()).doesNotContain("sink=\"a\"");
            assertThat(status.get("/status.json").body()).doesNotContain("\"name\":\"a\"");
            assertThat(run.stderr()).containsOnlyOnce("event=feed_open");

            Files.writeString(ca, Files.readString(ca) + "\n");
            assertThat(run.reload()).contains(outcome("feed,hook,out", "", "", 0));
            feed.awaitHangUp();
        } finally {
            writing.set(false);
        }
        List<Integer> all = IntStream.rangeClosed(1, written.join()).boxed().toList();
        run.await(
                "every row",
                () -> receiver.ids().size() >= all.size() && run.rows().size() >= all.size());
        run.await("the feed", () -> Ports.isOpen(port));

        assertThat(run.terminate()).as(run::toString).isZero();
        assertThat(receiver.ids()).isEqualTo(all);
        assertThat(Numbers.idsInLines(run.lines())).isEqualTo(all);
        assertThat(run.stderr()).doesNotContain("-secret", "event=reconnecting", "at dev.tailrace");
    }

    @OnServers(MARIADB)
    void aStalledSinkIsReplacedWithoutLossAndAStopInMidReloadIsClean(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
        String hook = receiver.sink("hook", database);
        tailrace.configure(database, hook, "sinks.hook.stop-timeout = 200 ms");
        Run run = tailrace.follow().awaitLog("event=started sink=hook").awaitLog("event=started sink=out");
        receiver.answer(request -> request < 2 ? Receiver.STALL : 204);
        database.execute("INSERT INTO t VALUES (1)");
        run.await("a stalled request", () -> receiver.requests() == 1);

        tailrace.configure(database, hook, "sinks.hook.stop-timeout = 1 s");
        assertThat(run.reload()).contains(outcome("hook", "", "", 1));
        run.await("the request again", () -> receiver.requests() == 2);

        tailrace.configure(database, hook, "sinks.out.embed-json = true");
        run.hangUp().await("the old sinks to be stopping", () -> run.stderr().split("event=reloading").length == 3);
        assertThat(run.terminate()).as(run::toString).isZero();
        assertThat(run.stderr()).doesNotContain("level=error");

        assertThat(tailrace.catchUp().rows()).isEmpty();
        assertThat(receiver.ids()).containsExactly(1);
    }

    @OnServers(MARIADB)
    void aSinkThatIsStuckOnAFullPipeLeavesItsSuccessorWholeLines(Database database) throws IOException {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, filler TEXT)");
        tailrace.configure(database, "sinks.out.stop-timeout = 100 ms").catchUp();
        database.execute("INSERT INTO t SELECT seq, REPEAT('x', 1000) FROM seq_1_to_2000");
        Path log = tailrace.folder().resolve("log");
        Process process = tailrace.command(
                        "bin/tailrace", "run", "-c", tailrace.configFile().toString())
                .redirectError(log.toFile())
                .start();
        try (BufferedReader lines = process.inputReader()) {
            Await.until("a first line", () -> Unchecked.get(lines::ready));
            tailrace.configure(database);
            Programs.run("sh", "-c", "kill -HUP " + process.pid());
            Await.until(() -> Programs.text(log), () -> Programs.text(log).contains("event=sink_waiting"));

            // The abandoned batch comes again, so the ids step back once.
            List<Integer> ids = new ArrayList<>();
            while (!ids.contains(2000)) {
                ids.add(Run.JSON.readTree(lines.readLine()).at("/after/id").asInt());
            }
            assertThat(ids.stream().distinct())
                    .isEqualTo(IntStream.rangeClosed(1, 2000).boxed().toList());
        } finally {
            process.destroyForcibly();
        }
    }

    private void assertRefused(Run run, Database database, String reason, String... hocon) {
        tailrace.configure(database, hocon);
        assertThat(run.reload()).contains("event=reload_refused", reason);
    }

    private static String outcome(String restarted, String added, String removed, int unchanged) {
        return "event=reloaded restarted=\"%s\" added=\"%s\" removed=\"%s\" unchanged=%d"
                .formatted(restarted, added, removed, unchanged);
    }

    private static int write(Database database, AtomicBoolean writing) {
        int id = 0;
        try (Sql sql = database.connect()) {
            while (writing.get()) {
                sql.execute("INSERT INTO t VALUES (" + ++id + ")", "DO SLEEP(0.01)");
            }
        }
        return id;
    }
}
