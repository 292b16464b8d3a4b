package dev.tailrace.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The product with a sink of each kind, linked to a pair of servers through proxies that can break. */
final class Rig implements AutoCloseable {
    /** A table that only the http sink gets, and that is not judged: its rows are there to fill a link. */
    static final String BALLAST = "ballast";

    private static final Pattern GTIDS = Pattern.compile(" gtid=(\\S*)");

    private final Tailrace tailrace = new Tailrace();
    private final Replay printed = new Replay("out");
    private final Replay posted = new Replay("hook");
    private final OutputFile output = new OutputFile(tailrace.folder().resolve("changes"), printed::accept);
    private final Webhook webhook = new Webhook(this::judgePosted);
    private final ServerPair servers;
    private final List<Server> linked;
    private final List<TcpProxy> links;
    private final String database;
    private Run run;
    private volatile String lastBallast = "";

    Rig(ServerPair servers, Database database) {
        this.servers = servers;
        this.database = database.name();
        linked = List.of(servers.primary(), servers.standby());
        links = linked.stream().map(server -> new TcpProxy(server.port())).toList();
        // Short timeouts let many faults fit in a round, and small batches put many of them inside a transaction.
        tailrace.configure(
                servers.primary(),
                Tailrace.hosts(links.get(0).port(), links.get(1).port()),
                """
                source { heartbeat = 250 ms, read-timeout = 2 s, catch-up-timeout = 10 m, reconnect.max-delay = 200 ms }
                sink-defaults { max-bytes-in-flight = 1 MiB, retry.max-delay = 200 ms }
                sinks.out { type = stdout, include = "%1$s.*", exclude = ["*.%2$s", "*.%3$s"] }
                sinks.hook { type = http, url = "%4$s", timeout = 1 s, include = "%1$s.*", exclude = "*.%2$s" }
                """.formatted(this.database, Workload.NUMBERS, BALLAST, webhook.url()));
        tailrace.catchUp();
        run = launch("");
    }

    ServerPair servers() {
        return servers;
    }

    String database() {
        return database;
    }

    List<TcpProxy> links() {
        return links;
    }

    Webhook webhook() {
        return webhook;
    }

    OutputFile output() {
        return output;
    }

    Run run() {
        return run;
    }

    String lastBallast() {
        return lastBallast;
    }

    List<Replay> replays() {
        return List.of(printed, posted);
    }

    /** Starts the product again, once it has ended. */
    void restart() {
        run = launch("");
    }

    /** Waits while judging the output, and fails at once if the product gives up. */
    void await(String what, BooleanSupplier condition) {
        run.await(what, () -> {
            requireNoFailure();
            delivered();
            return condition.getAsBoolean();
        });
    }

    void requireNoFailure() {
        assertThat(run.stderr()).doesNotContain("event=sink_failed", "at dev.tailrace.");
    }

    /** Waits until each sink has received a change that it never had before. */
    void awaitProgress() {
        output.read();
        for (Replay replay : replays()) {
            long before = replay.figures().changes();
            await("a sink to go on", () -> replay.figures().changes() > before);
        }
    }

    /** Waits until each sink has stored a position that has these GTIDs. */
    void awaitCheckpoints(String gtids) {
        await("checkpoints with " + gtids, () -> {
            String shown = tailrace.start("checkpoint", "show", "-c", "tailrace.conf")
                    .awaitSuccess()
                    .stdout();
            return GTIDS.matcher(shown)
                    .results()
                    .allMatch(found -> GtidPosition.parse(found.group(1)).containsAll(GtidPosition.parse(gtids)));
        });
    }

    /** Does the work while both links lead to the other server, as if a proxy had taken this one out. */
    void without(Server server, Runnable work) {
        int index = linked.indexOf(server);
        TcpProxy link = links.get(index);
        link.pointAt(linked.get(1 - index).port());
        link.cut();
        work.run();
        link.pointAt(server.port());
        link.cut();
    }

    /** The changes that the slower sink has. */
    long delivered() {
        output.read();
        return Math.min(printed.figures().changes(), posted.figures().changes());
    }

    /** Stops the product, and lets one more run deliver anything that the checkpoints say is left. */
    void finish() {
        assertThat(run.terminate()).as("%s", run).isZero();
        launch("--until-caught-up").awaitSuccess();
        output.read();
    }

    /** The names of the files in the state folder. */
    List<String> stateFiles() {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.walk(tailrace.folder().resolve("state"))) {
                return files.filter(Files::isRegularFile)
                        .map(file -> file.getFileName().toString())
                        .toList();
            }
        });
    }

    private void judgePosted(String line) {
        if (line.contains("\"table\":\"" + BALLAST)) {
            lastBallast = line;
        } else {
            posted.accept(line);
        }
    }

    private Run launch(String flag) {
        return tailrace.startProgram(
                "/bin/sh",
                "-c",
                "exec \"$0\" run -c tailrace.conf " + flag + " >> \"$1\"",
                Programs.inProject("bin/tailrace").toString(),
                output.path().toString());
    }

    @Override
    public void close() {
        tailrace.close();
        links.forEach(TcpProxy::close);
        webhook.close();
        output.close();
    }
}
