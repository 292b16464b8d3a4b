package dev.tailrace.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.List;
import java.util.Optional;

/** The product with a {@code postgres} and a {@code mysql} mirror of one database, named after their types. */
final class SqlMirrors implements AutoCloseable {
    final Tailrace tailrace = new Tailrace();
    final Database source;
    final SqlTarget postgres = SqlTarget.in(Postgres.shared());
    final SqlTarget mysql;
    final List<SqlTarget> both;

    /** The {@code mysql} mirror is on the source's own server, unless {@code -Dtarget} names another. */
    SqlMirrors(Database source) {
        this(
                source,
                Optional.ofNullable(System.getProperty("target"))
                        .map(ServerKind::named)
                        .map(Servers::shared)
                        .orElse(source.server()));
    }

    SqlMirrors(Database source, Server mysqlTarget) {
        this.source = source;
        mysql = SqlTarget.in(mysqlTarget);
        both = List.of(postgres, mysql);
        configure();
    }

    /** @param keys of both sinks, in which {@code DB} stands for the database */
    Tailrace configure(String... keys) {
        return configure(both, keys);
    }

    Tailrace configure(List<SqlTarget> targets, String... keys) {
        String own = "include = [\"DB.*\"], retry.max-delay = 200 ms\n" + String.join("\n", keys);
        return tailrace.configure(
                source.server(),
                targets.stream()
                        .map(target -> "sinks." + target + " { " + target.sinkKeys() + "\n"
                                + own.replace("DB", source.name()) + "\n}")
                        .toArray(String[]::new));
    }

    /** Runs the statements in the source, catches up, and compares every table. */
    Run mirror(String... statements) {
        source.execute(statements);
        Run run = tailrace.catchUp();
        assertEqual();
        return run;
    }

    void assertEqual() {
        both.forEach(target -> target.assertMirrors(source));
    }

    /** Fails unless {@code tailrace verify} finds both mirrors equal. */
    void assertVerified() {
        List<Run> runs = both.stream()
                .map(target ->
                        tailrace.start("verify", "-c", tailrace.configFile().toString(), target.toString()))
                .toList();
        runs.forEach(
                run -> assertThat(run.awaitExit()).as(() -> run.stdout() + run).isZero());
    }

    /** Runs until the sinks have failed, and gives the log. */
    String failure() {
        Run run = tailrace.startCatchingUp();
        assertThat(run.awaitExit()).as(run::toString).isIn(1, 2);
        assertThat(run.stderr()).doesNotContain("at dev.tailrace.", Postgres.PASSWORD);
        return run.stderr();
    }

    /** Gives a mirror's table a row that the source lacks. It stays until the table is copied again. */
    void plantRow(String table) {
        both.forEach(target -> target.sql().execute("INSERT INTO " + table + " (id) VALUES (-99)"));
    }

    /** Fails if the table was copied since {@link #plantRow}, and takes the row away. */
    void assertNotCopied(String table) {
        for (SqlTarget target : both) {
            assertThat(target.sql().column("SELECT id FROM " + table + " WHERE id = -99"))
                    .as(target + " " + table)
                    .hasSize(1);
            target.sql().execute("DELETE FROM " + table + " WHERE id = -99");
        }
    }

    @Override
    public void close() {
        tailrace.close();
        both.forEach(SqlTarget::close);
    }
}
