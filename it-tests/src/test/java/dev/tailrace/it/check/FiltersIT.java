package dev.tailrace.it.check;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** A filter that would leak a table or deliver nothing, and tables that cannot be followed or copied. */
class FiltersIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void anotherToolsHabitsAreRefusedBeforeAnythingIsRead(Database database) {
        configure(database, "exclude = [\"shop.(users|audit_log)\"]");
        assertThat(errorOf(tailrace.startCatchingUp(), 2)).contains("[\"shop.users\", \"shop.audit_log\"]");

        configure(database, "exclude = [\"*.*\"]");
        assertThat(errorOf(tailrace.startCatchingUp(), 2)).contains("sinks.out.exclude", "no table is left");

        assertThat(errorOf(tailrace.start("read", "--exclude", "shop.a,b", "tailrace.conf"), 2))
                .contains("[\"shop.a\", \"shop.b\"]");
    }

    @OnServers(ServerKind.MARIADB)
    void aNameThatMatchesNothingStopsANewSinkUnlessItIsMarkedAndOnlyWarnsOneThatResumes(Database database) {
        database.execute("CREATE TABLE users (id INT); CREATE TABLE orders (id INT); CREATE TABLE password (id INT)");
        String slip = named(database, "DB.user in 'exclude' matches no table. The nearest is DB.users.");

        configure(database, "exclude = [\"DB.user\"], start = earliest");
        assertThat(Checked.of(tailrace).assertFails("tables").report()).contains(slip);
        assertThat(errorOf(tailrace.startCatchingUp(), 1)).contains(slip);

        configure(database, "include = [\"DB.order\"]");
        assertThat(errorOf(tailrace.startCatchingUp(), 1)).contains(named(database, "The nearest is DB.orders."));

        configure(
                database,
                "include = [\"DB.ORDERS\", \"?DB.future\"], exclude = [\"?DB.user\", \"mysql.USER\", \"*.tmp_*\"]");
        Checked.of(tailrace).assertClean();
        assertThat(tailrace.catchUp().stderr()).doesNotContain("check_warning");
        database.execute("CREATE TABLE future (id INT); INSERT INTO future VALUES (1)");

        configure(database, "exclude = [\"DB.user\", \"*.pasword\"]");
        Checked.of(tailrace).assertFails().assertWarnsOf("tables", "tables");
        Run resumed = tailrace.catchUp();
        assertThat(resumed.rows()).hasSize(1);
        assertThat(resumed.stderr()).contains(slip, "*.pasword in 'exclude'", named(database, "gets DB.password."));
    }

    @OnServers(MARIADB)
    void anExclusionThatTheAccountCannotSeeStopsNothing(Database database) {
        String user = database.name();
        database.execute(named(database, """
                CREATE TABLE users (id INT PRIMARY KEY); CREATE TABLE secrets (id INT PRIMARY KEY);
                CREATE USER DB IDENTIFIED BY '%s';
                GRANT REPLICATION SLAVE, BINLOG MONITOR, SLAVE MONITOR ON *.* TO DB;
                GRANT SELECT ON users TO DB""".formatted(Server.PASSWORD)));
        tailrace.configure(
                database,
                "source.user = " + user,
                named(database, "sinks.out.exclude = [\"DB.secrets\", \"DB.user\"]"));

        assertThat(tailrace.catchUp().stderr())
                .contains(named(database, "DB.user in 'exclude' matches no table that the account can see"))
                .doesNotContain("secrets");
    }

    @OnServers(MARIADB)
    void aTableDroppedWhileANewSinkRunsDoesNotStopItsNextConnection(Database database) {
        database.execute("CREATE TABLE t (id INT); CREATE TABLE old (id INT)");
        try (TcpProxy proxy = new TcpProxy(database.server().port())) {
            tailrace.configure(
                    database, "source.port = " + proxy.port(), named(database, "sinks.out.exclude = [\"DB.old\"]"));
            Run run = tailrace.follow().awaitLog("event=started");

            database.execute("DROP TABLE old");
            proxy.cut();
            database.execute("INSERT INTO t VALUES (1)");

            run.awaitRows(1);
            assertThat(run.terminate()).isZero();
        }
    }

    @OnServers(MARIADB)
    void aSnapshotThatCannotBeMadeIsNotRequestedAndABrokenTableHoldsUpNoOther(Database database) {
        database.execute("""
                CREATE TABLE orders (id INT PRIMARY KEY); INSERT INTO orders VALUES (1);
                CREATE TABLE hidden (id INT PRIMARY KEY);
                CREATE TABLE child (id INT PRIMARY KEY) ENGINE = MyISAM;
                CREATE TABLE merged (id INT PRIMARY KEY) ENGINE = MERGE UNION = (child); DROP TABLE child;
                CREATE TABLE discarded (id INT PRIMARY KEY); ALTER TABLE discarded DISCARD TABLESPACE""");
        configure(database, "exclude = [\"DB.hidden\"]");
        assertThat(Checked.of(tailrace).assertFails().assertWarnsOf("tables").report())
                .contains(named(database, "The server cannot open DB.merged (Unable to open underlying table"))
                .doesNotContain("GRANT");
        tailrace.catchUp();

        assertThat(errorOf(snapshot("*.order", "*.hidden", "*.orders"), 1))
                .contains("*.order matches none of the sink's tables", "*.hidden matches none")
                .doesNotContain("*.orders matches");
        assertThat(errorOf(snapshot(), 1)).contains(".merged (Unable to open", ".discarded (Tablespace");
        tailrace.configure(database, "source.port = " + Ports.free());
        assertThat(errorOf(snapshot("*.orders"), 1)).contains("could not be asked", "Cannot connect");
        assertThat(tailrace.configure(database).catchUp().events()).isEmpty();

        snapshot("*.orders").awaitSuccess();
        assertThat(tailrace.catchUp().rows()).hasSize(1);
    }

    @OnServers(MARIADB)
    void aTableVersionedByTransactionIsNamedWithRemediesThatWork(Database database) {
        database.execute("""
                CREATE TABLE plain (id INT) WITH SYSTEM VERSIONING;
                CREATE TABLE precise (
                  id INT, s BIGINT UNSIGNED AS ROW START, e BIGINT UNSIGNED AS ROW END, PERIOD FOR SYSTEM_TIME (s, e)
                ) WITH SYSTEM VERSIONING""");
        String write = "INSERT INTO precise (id) VALUES (1); INSERT INTO plain VALUES (1)";
        String cause = named(database, "each write to DB.precise as a statement");

        assertThat(Checked.of(tailrace.configure(database))
                        .assertFails("versioning")
                        .report())
                .contains(cause);
        assertThat(errorOf(tailrace.startCatchingUp(), 1)).contains(cause);

        configure(database, "statements = deliver").catchUp();
        database.execute(write);
        assertThat(tailrace.catchUp().events()).hasSize(2);

        configure(database, "exclude = [\"DB.precise\"]");
        database.execute("GRANT TRIGGER ON precise TO " + Server.USER, write);
        assertThat(tailrace.catchUp().rows()).hasSize(1);
    }

    @OnServers(ServerKind.MARIADB_11_8)
    void generatedColumnsThatTheServerLeavesOutOfUpdatesAreNamed(Database database) {
        database.execute("""
                CREATE TABLE computed (a INT, b INT AS (a + 1) STORED);
                CREATE TABLE versioned (
                  a INT, s TIMESTAMP(6) AS ROW START, e TIMESTAMP(6) AS ROW END, PERIOD FOR SYSTEM_TIME (s, e)
                ) WITH SYSTEM VERSIONING""");

        assertThat(Checked.of(tailrace.configure(database))
                        .assertFails()
                        .assertWarnsOf("generated")
                        .report())
                .contains(named(database, "of DB.computed then lack"));
    }

    private Tailrace configure(Database database, String keys) {
        return tailrace.configure(database, "sinks.out { " + named(database, keys) + " }");
    }

    private static String named(Database database, String text) {
        return text.replace("DB", database.name());
    }

    private Run snapshot(String... patterns) {
        return tailrace.start(Stream.concat(Stream.of("snapshot", "-c", "tailrace.conf", "out"), Stream.of(patterns))
                .toArray(String[]::new));
    }

    private static String errorOf(Run run, int status) {
        assertThat(run.awaitExit()).as(run::stderr).isEqualTo(status);
        assertThat(run.stdout()).isEmpty();
        return run.stderr();
    }
}
