package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import java.util.List;

/** Whole transactions, exactly once, through lost connections and competing processes. */
class SqlFaultsIT {
    /** Under {@link #SMALL_BATCHES} a transaction of so many rows takes dozens of batches. */
    private static final int ROWS = Integer.getInteger("rows", 30_000);

    /** A TLS record with MySQL's OK. */
    private static final int SHORTEST_ANSWER = 30;

    private static final String SMALL_BATCHES = Integer.getInteger("rows") == null ? "max-bytes-in-flight = 1 MiB" : "";

    /** The table has no key, so a row that came twice would show. */
    @OnServers(MARIADB)
    void aLargeTransactionAppearsAtOnceAndNoLostConnectionOrAnswerRepeatsARow(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source);
                TcpProxy toPostgres = new TcpProxy(mirrors.postgres.port());
                TcpProxy toMysql = new TcpProxy(mirrors.mysql.port())) {
            mirrors.tailrace.environment("TAILRACE_JAVA_OPTS", "-Xmx200m");
            mirrors.configure(
                    SMALL_BATCHES,
                    "}\nsinks.postgres.port = " + toPostgres.port(),
                    "sinks.mysql { port = " + toMysql.port());
            source.execute("CREATE TABLE bag (n INT, t VARCHAR(40))");
            Run run = mirrors.tailrace.follow();
            mirrors.both.forEach(
                    target -> Await.until("the table", () -> target.tables().contains("bag")));
            List<Reader> readers = mirrors.both.stream()
                    .map(target -> new Reader(target, "SELECT COUNT(*) FROM bag"))
                    .toList();
            List.of(toPostgres, toMysql).forEach(proxy -> proxy.cutAfterSending(ROWS * 20L));

            source.execute("INSERT INTO bag SELECT seq, MD5(seq) FROM seq_1_to_" + ROWS);
            mirrors.both.forEach(target -> run.await(
                    "the rows",
                    () -> !target.sql().column("SELECT n FROM bag LIMIT 1").isEmpty()));

            readers.forEach(reader -> assertThat(reader.answers()).containsExactly("0", "" + ROWS));
            assertThat(run.stderr()).contains("event=retrying sink=postgres", "event=retrying sink=mysql");

            cutEachAnswer(source, run, mirrors.postgres, toPostgres);
            cutEachAnswer(source, run, mirrors.mysql, toMysql);
            mirrors.both.forEach(target ->
                    run.await("the rows", () -> negatives(target.sql()).containsAll(negatives(source))));
            mirrors.both.forEach(target -> assertThat(negatives(target.sql())).isEqualTo(negatives(source)));
        }
    }

    @OnServers(MARIADB)
    void aSecondProcessFencesTheFirstAndAStandbyWaitsForItsDeath(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute("CREATE TABLE bag (n INT); INSERT INTO bag VALUES (1)");
            Run first = mirrors.tailrace.follow();
            awaitRows(mirrors, first, 1);

            Run second = mirrors.configure("}\nstate-dir = second\nsinks.mysql {")
                    .follow()
                    .awaitLog("event=started sink=postgres")
                    .awaitLog("event=started sink=mysql");
            source.execute("INSERT INTO bag VALUES (2)");
            assertThat(first.awaitExit()).isEqualTo(1);
            assertThat(first.stderr())
                    .contains("Another process has taken over the mirror 'postgres'", "taken over the mirror 'mysql'");

            Run standby = mirrors.configure("standby = true")
                    .follow()
                    .awaitLog("event=standby sink=postgres")
                    .awaitLog("event=standby sink=mysql");
            source.execute("INSERT INTO bag VALUES (3)");
            awaitRows(mirrors, second, 3);
            assertThat(standby.stderr()).doesNotContain("event=started");
            second.kill();
            source.execute("INSERT INTO bag VALUES (4)");

            awaitRows(mirrors, standby, 4);
            mirrors.assertEqual();
        }
    }

    /** Locks hold the sink first before its ALTER, and then between that and its note of it. */
    @OnServers(MARIADB)
    void ddlThatHasCommittedByItselfIsNotRepeatedAfterACrash(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source);
                Sql reader = mirrors.mysql.connect();
                Sql blocker = mirrors.mysql.connect()) {
            String steps = "SELECT id FROM " + mirrors.mysql.schema() + "state.state WHERE kind = 'step'";
            source.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT); INSERT INTO t VALUES (1, 2, 3)");
            Run run = mirrors.configure(List.of(mirrors.mysql)).follow();
            run.await(
                    "the table",
                    () -> mirrors.mysql.tables().contains("t")
                            && blocker.column(steps).isEmpty());
            reader.execute("BEGIN", "SELECT * FROM t");

            source.execute("ALTER TABLE t CHANGE a b INT, CHANGE b a INT");
            run.await(
                    "the ALTER",
                    () -> !blocker.column(
                                    "SELECT id FROM information_schema.processlist WHERE info LIKE 'ALTER TABLE `%'")
                            .isEmpty());
            blocker.execute(
                    "BEGIN",
                    "SELECT 1 FROM " + mirrors.mysql.schema() + "state.state WHERE id = '" + blocker.value(steps)
                            + "' FOR UPDATE");
            reader.execute("COMMIT");
            run.await("its effect", () -> reader.value("SELECT a FROM t").equals("3"));
            run.kill();
            assertThat(reader.column(steps)).hasSize(1);
            blocker.execute("ROLLBACK");
            mirrors.tailrace.catchUp();

            mirrors.mysql.assertMirrors(source);
        }
    }

    @OnServers(MARIADB)
    void aCertificateThatIsNotTrustedIsRefused(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.configure("tls.ca = null");

            assertThat(mirrors.failure()
                            .lines()
                            .filter(line -> line.contains("level=error") && line.contains("certificate")))
                    .hasSize(2);
        }
    }

    /** Each answer is longer than the step, so the commit's own is lost once too. */
    private static void cutEachAnswer(Database source, Run run, SqlTarget target, TcpProxy proxy) {
        for (int bytes = 0; Integer.getInteger("rows") == null && !proxy.isCutPending(); bytes += SHORTEST_ANSWER) {
            int connections = proxy.accepted();
            long recoveries = recoveries(run, target);
            proxy.cutAfter(bytes);
            source.execute("INSERT INTO bag VALUES (-1 - " + negatives(source).size() + ", '')");
            run.await("the row", () -> negatives(target.sql()).containsAll(negatives(source)));
            run.await(
                    "a new connection",
                    () -> proxy.isCutPending()
                            || (proxy.accepted() > connections && recoveries(run, target) > recoveries));
        }
    }

    private static long recoveries(Run run, SqlTarget target) {
        return run.stderr()
                .lines()
                .filter(line -> line.contains("event=recovered sink=" + target))
                .count();
    }

    private static List<String> negatives(Sql sql) {
        return sql.column("SELECT n FROM bag WHERE n < 0 ORDER BY n");
    }

    private static void awaitRows(SqlMirrors mirrors, Run run, int rows) {
        for (SqlTarget target : mirrors.both) {
            run.await(
                    rows + " rows",
                    () -> target.tables().contains("bag")
                            && target.sql().column("SELECT n FROM bag").size() >= rows);
        }
    }
}
