package dev.tailrace.it.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** The page in a real browser. Screenshots of each state are left in {@code target/screenshots}. */
class StatusPageIT {
    private static final String MARKUP = "<img src=x>";
    private static final String HOOK = ".sink:nth-child(1)";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Destination hook = new Destination();

    @AutoClose
    final Browser browser = new Browser();

    final StatusPort status = new StatusPort();

    @OnServers(ServerKind.MARIADB)
    void thePageFollowsASinkFromHealthToFailureAndShowsNoSecretOrRow(Database database) {
        database.execute("CREATE TABLE items (id INT AUTO_INCREMENT PRIMARY KEY, note TEXT)");
        write(database, 3000);
        hook.answer(Destination.STALL);
        tailrace.configure(
                database,
                status.setting(),
                hook.sink('"' + MARKUP + '"', database.name() + ".*"),
                "sinks.\"" + MARKUP + "\".start = snapshot",
                "sinks.proxy { type = proxysql, listen = \"" + Ports.HOST + ":" + Ports.free() + "\" }");
        Run run = status.awaitReady(tailrace.follow());
        browser.open(status.url("/"));
        browser.awaitText("#sinks", "1 table left");
        browser.awaitText(HOOK + " tbody", "items\t");
        assertThat(browser.text(HOOK + " tbody")).doesNotContain("following");
        browser.look("snapshot");

        hook.answer(200);
        browser.awaitText(HOOK, "3,000 so far");
        write(database, 500);
        browser.awaitText(HOOK, "3,500 so far");
        browser.awaitText("#verdict", "All is well");
        browser.awaitText("#servers", database.server().executedGtids());
        assertThat(browser.text(HOOK))
                .contains(MARKUP, "Streaming", database.server().executedGtids());
        assertThat(browser.text("#sinks")).contains("Feed clients");
        assertThat(heightOfChart("throughput")).isPositive();
        assertThat(browser.text(HOOK + " tbody")).contains(database.name() + ".items\tfollowing\t3,000\t500\t");
        database.execute("CREATE TABLE `" + MARKUP + "` (id INT)");
        browser.awaitText(HOOK + " tbody", MARKUP);
        browser.open(status.url("/"));
        browser.awaitText(HOOK, "3,501 so far");
        assertThat(heightOfChart("throughput")).as("after a reload").isPositive();
        browser.look("healthy");

        hook.answer(Destination.STALL);
        database.execute("SET timestamp = UNIX_TIMESTAMP() - 90");
        write(database, 1);
        browser.awaitText(HOOK, "1 transaction");
        browser.awaitText(HOOK + " .lag strong", " min");
        assertThat(browser.text("#verdict")).contains("Needs attention", MARKUP);
        assertThat(heightOfChart("lag")).isPositive();
        browser.look("lagging");

        hook.answer(503);
        browser.awaitText(HOOK, "Retrying");
        hook.answer(403);
        browser.awaitText("#verdict", MARKUP + " has failed");
        assertThat(browser.text(HOOK)).contains("Last error", "stopped for good", "403");
        browser.look("failed");
        assertIsReadOnlyAndDiscreet();

        run.kill();
        browser.awaitText("#verdict", "Tailrace is not answering");
        browser.look("silent");
    }

    private void assertIsReadOnlyAndDiscreet() {
        assertThat(browser.complaints()).isEmpty();
        assertThat(status.get("/")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'none'");
        assertThat(status.send("POST", "/").statusCode()).isEqualTo(405);
        assertThat(status.get("/META-INF/MANIFEST.MF").statusCode()).isEqualTo(404);
        for (String path : List.of("/status.json", "/metrics", "/health", "/ready")) {
            assertThat(status.get(path).body()).contains(MARKUP).doesNotContain(Destination.SECRET, "cdc-secret");
        }
    }

    private static void write(Database database, int rows) {
        database.execute(
                "INSERT INTO items (note) SELECT REPEAT('" + Destination.SECRET + "', 30) FROM seq_1_to_" + rows);
    }

    private double heightOfChart(String chart) {
        return browser.evaluate("document.querySelector('" + HOOK + " ." + chart + " .line').getBBox().height")
                .asDouble();
    }
}
