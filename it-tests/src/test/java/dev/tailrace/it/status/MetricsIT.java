package dev.tailrace.it.status;

import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.feed.FeedClient;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.util.List;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.AutoClose;

class MetricsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Destination hook = new Destination();

    final StatusPort status = new StatusPort();
    final int feedPort = Ports.free();

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void lagIsNoneWhenIdleAndGrowsOnASinkThatHoldsItsReaderBack(Database database) {
        Run run = follow(database, feed());

        // A stamp from long ago stands for an old last event, or a clock that is wrong.
        database.execute("SET timestamp = 1000000000", "INSERT INTO items VALUES (0, '')");
        status.await("rows_total", "hook", rows -> rows == 1);
        database.execute("INSERT INTO others VALUES (1)", "SET timestamp = DEFAULT", "FLUSH BINARY LOGS");
        status.awaitLevel("hook", "out", "feed");

        hook.answer(Destination.STALL);
        for (int id = 1; id <= 30; id++) {
            database.execute("INSERT INTO items VALUES (" + id + ", REPEAT('x', 20000))");
        }
        status.await("lag_transactions", "hook", behind -> behind == 30);
        double lag = status.value("lag_seconds", "hook");
        status.await("lag_seconds", "hook", seconds -> seconds > lag + 2);
        assertThat(status.value("in_flight_bytes", "hook")).isBetween(20_000.0, 65_536.0);
        status.awaitLevel("out", "feed");
        assertThat(status.value("rows_total", "out")).isEqualTo(31);
        assertThat(status.value("transactions_total", "feed")).isEqualTo(32);
        assertThat(status.get("/health").statusCode()).isEqualTo(200);

        hook.answer(200);
        status.await("rows_total", "hook", rows -> rows == 31);
        status.awaitLevel("hook");
        assertThat(status.value("transactions_total", "hook")).isEqualTo(32);
        assertThat(status.value("bytes_total", "hook")).isGreaterThan(29 * 20_000);
        assertThat(status.value("delivery_seconds_sum", "hook")).isGreaterThan(1);
        status.await("in_flight_bytes", "hook", bytes -> bytes == 0);
        assertThat(run.terminate()).isZero();
    }

    @OnServers(ServerKind.MARIADB)
    void anOutageMakesTheProcessUnreadyAndItsLagGrowButLeavesItAlive(Database database) {
        try (TcpProxy link = new TcpProxy(database.server().port())) {
            follow(database, feed(), "source { port = " + link.port() + ", read-timeout = 2s, connect-timeout = 2s }");
            try (FeedClient client =
                    FeedClient.tryConnect(Ports.HOST, feedPort, true).orElseThrow()) {
                assertThat(status.value("feed_clients", "feed")).isEqualTo(1);
                link.freeze();
                client.awaitHangUp();
            }
            database.execute("INSERT INTO items VALUES (1, '')");

            for (String sink : List.of("hook", "feed")) {
                status.await("reconnects_total", sink, reconnects -> reconnects > 0);
                status.await("lag_seconds", sink, seconds -> seconds > 1);
                assertThat(status.value("lag_transactions", sink)).isNaN();
            }
            assertThat(status.get("/metrics").body())
                    .contains("tailrace_source_up{server=\"" + Ports.HOST + ":" + link.port() + "\"} 0")
                    .contains("tailrace_sink_state{sink=\"feed\",state=\"reconnecting\"} 1")
                    .contains("tailrace_sink_feed_clients{sink=\"feed\"} 0");
            Await.until("the reason", () -> status.get("/status.json").body().contains("cannot be asked"));
            assertThat(status.get("/health").statusCode()).isEqualTo(200);
            assertThat(status.get("/ready").statusCode()).isEqualTo(503);

            link.thaw();
            status.await("rows_total", "hook", rows -> rows == 1);
            status.awaitLevel("hook", "feed");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aBacklogShowsItsAgeAfterARestartAndJmxHasTheSameFigures(Database database) throws Exception {
        database.execute("CREATE TABLE items (id INT PRIMARY KEY)");
        String name = "a.b,c=\"d\"";
        String quoted = name.replace("\"", "\\\"");
        tailrace.configure(database.server(), status.setting(), hook.sink('"' + quoted + '"', database.name() + ".*"))
                .catchUp();
        database.execute("SET timestamp = UNIX_TIMESTAMP() - 7200", "INSERT INTO items VALUES (1)");
        hook.answer(503);
        Run run = status.awaitReady(tailrace.follow()).awaitLog("event=retrying");

        status.await("lag_seconds", quoted, seconds -> seconds >= 7199 && seconds < 7800);
        assertThat(status.value("retries_total", quoted)).isPositive();
        try (JMXConnector connector = attachTo(run)) {
            MBeanServerConnection jmx = connector.getMBeanServerConnection();
            String prefix = "dev.tailrace:type=sink,sink=" + ObjectName.quote(name) + ",name=";
            run.await(
                    "the MBeans",
                    () -> Unchecked.get(() ->
                            jmx.queryNames(new ObjectName(prefix + "*"), null).size() == 18));

            assertThat(jmx.getAttribute(new ObjectName(prefix + "lag_transactions"), "Value"))
                    .isEqualTo(1.0);
            assertThat(jmx.getAttribute(new ObjectName(prefix + "state"), "Value"))
                    .isEqualTo("retrying");
            assertThat(jmx.getAttribute(new ObjectName(prefix + "rows"), "Count"))
                    .isEqualTo(0L);

            tailrace.configure(database, status.setting());
            assertThat(run.reload()).contains("event=reloaded");
            assertThat(jmx.queryNames(new ObjectName("dev.tailrace:*"), null))
                    .hasSize(18)
                    .allMatch(bean -> bean.getKeyProperty("sink").equals("out"));
        }
    }

    @OnServers(ServerKind.MARIADB)
    void afterAFailoverLagIsMeasuredAtTheNewServer(Database database) {
        try (TcpProxy first = new TcpProxy(database.server().port());
                TcpProxy second = new TcpProxy(database.server().port())) {
            follow(database, Tailrace.hosts(first.port(), second.port()));
            status.awaitLevel("hook");

            first.pointAt(Ports.free());
            first.cut();
            database.execute("INSERT INTO items VALUES (1, '')");

            status.await("rows_total", "hook", rows -> rows == 1);
            status.awaitLevel("hook", "out");
            assertThat(status.get("/metrics").body()).contains(":" + second.port() + "\"} 1");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void theStatusOfASinkThatACheckStoppedNamesTheCheck(ServerKind kind) {
        try (Server server = Servers.start(kind, "--binlog-format=MIXED")) {
            tailrace.configure(server, status.setting(), feed(), "sinks.out.type = stdout");

            tailrace.follow().awaitLog("event=sink_failed sink=out");

            assertThat(status.get("/status.json").body()).contains("The server is not ready (format).");
        }
    }

    @OnServers(ServerKind.MYSQL_5_7)
    void withoutGtidsLagIsInSecondsOnlyAndANewFileIsNoLag(ServerKind kind) {
        try (Server server = Servers.start(kind, "--gtid-mode=OFF");
                Database database = server.newDatabase()) {
            follow(database);
            hook.answer(Destination.STALL);
            database.execute("INSERT INTO items VALUES (1, '')");
            status.await("lag_seconds", "hook", seconds -> seconds > 2);
            assertThat(status.value("lag_transactions", "hook")).isNaN();

            database.execute("FLUSH BINARY LOGS");
            hook.answer(200);
            status.awaitLevel("hook", "out");
        }
    }

    private String feed() {
        return "sinks.feed { type = proxysql, listen = \"" + Ports.HOST + ":" + feedPort + "\" }";
    }

    private Run follow(Database database, String... hocon) {
        database.execute(
                "CREATE TABLE items (id INT PRIMARY KEY, note TEXT)", "CREATE TABLE others (id INT PRIMARY KEY)");
        String items = database.name() + ".items";
        tailrace.configure(
                database,
                status.setting(),
                "sinks.out.include = \"" + items + "\"",
                hook.sink("hook", items),
                String.join("\n", hocon));
        return status.awaitReady(tailrace.follow());
    }

    /** As jconsole does when it is given a process id. */
    private static JMXConnector attachTo(Run run) throws Exception {
        VirtualMachine process =
                VirtualMachine.attach(Long.toString(run.process().pid()));
        try {
            return JMXConnectorFactory.connect(new JMXServiceURL(process.startLocalManagementAgent()));
        } finally {
            process.detach();
        }
    }
}
