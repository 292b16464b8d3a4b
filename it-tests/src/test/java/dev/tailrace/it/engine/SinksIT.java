package dev.tailrace.it.engine;

import static dev.tailrace.it.engine.Numbers.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AutoClose;

class SinksIT {
    private static final String CATCH_UP = "tailrace run -c tailrace.conf --until-caught-up";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Receiver hook = new Receiver();

    @AutoClose
    final Receiver otherHook = new Receiver();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aFlakyWebhookGetsEachRowOnceAndInOrder(Database database) {
        Numbers numbers = new Numbers(database);
        tailrace.configure(
                        database.server(),
                        hook.sink("hook", database),
                        "sinks.hook { headers { X-Token = hunter2 }, max-body-size = 50K }")
                .catchUp();
        numbers.insert(1000);
        hook.answer(request -> request % 4 == 1 ? 503 : 200);

        Run run = tailrace.catchUp();

        assertThat(hook.ids()).isEqualTo(numbers.stored());
        assertThat(hook.header("X-Token")).isEqualTo("hunter2");
        assertThat(hook.header("Authorization")).isEqualTo("Basic bWU6aHVudGVyMg==");
        assertThat(run.stderr())
                .contains("event=retrying sink=hook", "answered 503")
                .doesNotContain("hunter2");
    }

    @OnServers(ServerKind.MARIADB)
    void httpsNeedsATrustedCertificateThatNamesTheHost(Database database) throws Exception {
        Authority authority = Authority.shared();
        try (Receiver right = Receiver.presenting(authority.issue("hook", "IP:" + Ports.HOST));
                Receiver misnamed = Receiver.presenting(authority.issue("hook", "DNS:other.invalid"))) {
            Numbers numbers = new Numbers(database);
            String ca = ".ca = \"" + authority.certificate() + "\"";
            String trusted = right.sink("trusted", database) + "sinks.trusted" + ca;
            tailrace.configure(database.server(), trusted).catchUp();
            tailrace.configure(
                    database.server(),
                    trusted,
                    right.sink("unknown", database),
                    misnamed.sink("misnamed", database),
                    "sinks.misnamed" + ca);
            numbers.insert(3);

            Run run = tailrace.startCatchingUp();

            assertThat(run.awaitExit()).isEqualTo(1);
            assertThat(right.ids()).isEqualTo(numbers.stored());
            assertThat(misnamed.requests()).isZero();
            assertThat(run.stderr())
                    .contains("sink=unknown error=\"The certificate", "sink=misnamed error=\"The certificate")
                    .doesNotContain("sink_failed sink=trusted", "hunter2");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aFailedSinkAndAStalledOneHoldBackNoOtherAndLoseNothing(Database database) {
        Numbers numbers = new Numbers(database);
        String status = Ports.HOST + ":" + Ports.free();
        tailrace.configure(
                        database,
                        "status.listen = \"" + status + "\"",
                        hook.sink("refusing", database),
                        otherHook.sink("stalled", database),
                        "sinks.stalled { stop-timeout = 200ms, max-bytes-in-flight = 64K }")
                .catchUp();
        hook.answer(request -> 403);
        otherHook.answer(request -> Receiver.STALL);
        Run run = tailrace.follow();
        run.await("a healthy process", () -> health(status).equals("200 ok\n"));
        numbers.insert(1);
        run.awaitLog("event=sink_failed sink=refusing").await("a stall", () -> otherHook.requests() > 0);
        assertThat(health(status)).isEqualTo("503 failed: refusing\n");

        numbers.insert(2000);

        assertThat(ids(run.awaitRows(2001))).isEqualTo(numbers.stored());
        assertThat(run.terminate()).isEqualTo(1);
        assertThat(run.stderr()).contains("event=sink_abandoned sink=stalled").doesNotContain("hunter2");

        hook.answer(request -> 200);
        otherHook.answer(request -> 200);
        assertThat(tailrace.catchUp().rows()).isEmpty();
        assertThat(hook.ids()).isEqualTo(otherHook.ids()).isEqualTo(numbers.stored());
    }

    @OnServers(ServerKind.MARIADB)
    void aClosedPipeIsAQuietEndAFullDiskIsAFailureAndNeitherMovesTheCheckpoint(Database database) {
        Numbers numbers = new Numbers(database);
        tailrace.configure(database).catchUp();
        numbers.insert(1000);

        Run piped = Shell.start(tailrace, "tailrace run -c tailrace.conf | head -n 1")
                .awaitSuccess();
        assertThat(ids(piped)).containsExactly(1);
        assertThat(piped.stderr()).contains("event=started").hasLineCount(1);

        Run full = Shell.start(tailrace, CATCH_UP + " > /dev/full");
        assertThat(full.awaitExit()).isEqualTo(1);
        assertThat(full.stderr()).contains("Cannot write to standard output");

        assertThat(ids(tailrace.catchUp())).isEqualTo(numbers.stored());
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void patternsChooseTablesAndTheLastRowLeftEndsTheTransaction(Database database) {
        database.execute("CREATE TABLE orders (id INT); CREATE TABLE audit_log (id INT)");
        tailrace.configure(database, "sinks.out.exclude = \"*.AUDIT_*\"").catchUp();

        database.execute("BEGIN; INSERT INTO orders VALUES (1), (2); INSERT INTO audit_log VALUES (3); COMMIT");

        assertThat(tailrace.catchUp().events())
                .map(event -> event.at("/after/id") + " " + event.get("last"))
                .containsExactly("1 false", "2 true");
    }

    @OnServers(ServerKind.MARIADB)
    void theExitStatusTellsAMistakeFromAFailure(Database database) {
        Run misspelt = tailrace.configure(database, "source.prot = 1").startCatchingUp();
        assertThat(misspelt.awaitExit()).isEqualTo(2);
        assertThat(misspelt.stderr()).startsWith("tailrace: tailrace.conf:").contains("source.prot", "port");

        assertThat(tailrace.start("run").awaitExit()).isEqualTo(2);

        Run refused = tailrace.configure(database, "source.password = hunter2").follow();
        assertThat(refused.awaitExit()).isEqualTo(1);
        assertThat(refused.stderr()).contains("event=sink_failed").doesNotContain("hunter2", "at dev.tailrace.");
        assertThat(misspelt.stdout() + refused.stdout()).isEmpty();
    }

    /** The status and the body, or nothing while the port is closed. */
    private static String health(String address) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + "/health"))
                .build();
        return Unchecked.get(() -> {
            try {
                HttpResponse<String> response =
                        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
                return response.statusCode() + " " + response.body();
            } catch (IOException notYetListening) {
                return "";
            }
        });
    }
}
