package dev.tailrace.it.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/**
 * Every row must equal the SELECT of its time, and every definition information_schema. The only stop allowed is at a
 * change that was not logged, and doing what its message says must get past it.
 */
class RandomDdlIT {
    private static final int MOST_ROUNDS = 20;
    private static final String SUPPLIED = "supplied.sql";
    private static final Pattern REMEDY = Pattern.compile("'(-- tailrace: holds through \\S+)'");

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    private final Random random = new Random(Long.getLong("ddl.seed", 1));
    private final Map<String, JsonNode> delivered = new LinkedHashMap<>();
    private int stops;

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void everyRowAndDefinitionEqualsWhatTheServerSaidAtItsTimeThroughStopsAndCrashes(Server server) {
        int statements = Integer.getInteger("ddl.statements", server.kind() == ServerKind.MARIADB ? 300 : 32);
        try (RandomWorkload workload = new RandomWorkload(server, random)) {
            workload.run(12);
            workload.forgetWrites();
            supply("");
            String include = workload.databases().stream()
                    .map(name -> "\"" + name + ".*\"")
                    .toList()
                    .toString();
            tailrace.configure(
                            server, "sinks.out { type = stdout, include = " + include + ", schema = " + SUPPLIED + " }")
                    .catchUp();
            int rounds = Math.min(MOST_ROUNDS, 1 + statements / 200);
            for (int round = 0; round < rounds; round++) {
                workload.addStatementsThatNeedALook(() -> catchUpWithRemedies(workload));
                workload.run(statements / rounds * 3 / 4);
                workload.addStatementsThatNeedALook(null);
                workload.run(20);
                crashWhileCatchingUp();
                crashWhileFollowing(workload, statements / rounds / 4);
            }
            collect(tailrace.catchUp());

            assertThat(workload.writeCount()).isGreaterThan(statements / 2);
            workload.verify(delivered.values());
            System.out.printf(
                    "%s: %d rows, %d definitions adopted, %d stops%n",
                    server,
                    workload.writeCount(),
                    delivered.values().stream()
                            .filter(event -> event.get("index").asInt() < 0)
                            .count(),
                    stops);
        }
    }

    @OnServers(ServerKind.MARIADB)
    void everyRowIsRightForASinkThatStartsInTheMiddleOfTheLog(ServerKind kind) {
        try (Server server = Servers.start(kind, "--debug-no-sync");
                RandomWorkload workload = new RandomWorkload(server, random)) {
            workload.run(40);
            workload.forgetWrites();
            server.execute("FLUSH BINARY LOGS");
            String start = server.binlogFiles()
                    .get(server.binlogFiles().size() - 1)
                    .getFileName()
                    .toString();
            workload.run(Integer.getInteger("ddl.statements", 200));
            server.execute("FLUSH BINARY LOGS");

            Run run = tailrace.configure(
                            server, "sinks.out { type = stdout, start { file = \"" + start + "\", offset = 4 } }")
                    .catchUp();

            // DDL has no definition while its table is not known, and a later one may come without DDL.
            workload.verify(run.events().stream()
                    .filter(event -> !event.has("statement"))
                    .toList());
        }
    }

    /** The only stop allowed is at an unlogged change, and doing as it says must get past it. */
    private void catchUpWithRemedies(RandomWorkload workload) {
        String remedy = "";
        while (true) {
            Run run = tailrace.startCatchingUp();
            int status = run.awaitExit();
            collect(run);
            if (status == 0) {
                supply("");
                return;
            }
            Matcher next = REMEDY.matcher(run.stderr());
            assertThat(next.find() && !next.group(1).equals(remedy) && workload.hasUnloggedChangeAhead())
                    .as(run::stderr)
                    .isTrue();
            remedy = next.group(1);
            stops++;
            supply(remedy + "\n"
                    + workload.definitionAfter(delivered.values().stream()
                            .filter(event -> event.has("after"))
                            .count()));
        }
    }

    private void supply(String definitions) {
        Unchecked.run(() ->
                Files.writeString(tailrace.folder().resolve(SUPPLIED), definitions + "CREATE TABLE unused.t (a INT);"));
    }

    private void crashWhileCatchingUp() {
        Run run = tailrace.follow();
        run.awaitEvents(1 + random.nextInt(10));
        run.kill();
        collect(run);
    }

    /** Checkpoints now fall between the statements, and the crash comes on the heels of one. */
    private void crashWhileFollowing(RandomWorkload workload, int statements) {
        Run run = tailrace.follow();
        workload.run(statements);
        assertThat(run.process().isAlive()).as(run::stderr).isTrue();
        run.kill();
        collect(run);
    }

    /** A repeat must equal the event that it repeats. */
    private void collect(Run run) {
        for (JsonNode event : run.events()) {
            String identity = Stream.of("gtid", "database", "table", "index")
                    .map(event::get)
                    .toList()
                    .toString();
            assertThat(event).isEqualTo(delivered.computeIfAbsent(identity, first -> event));
        }
    }
}
