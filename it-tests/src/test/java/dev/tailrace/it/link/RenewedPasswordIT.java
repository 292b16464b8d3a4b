package dev.tailrace.it.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class RenewedPasswordIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void eachLoginTakesThePasswordOfThatMoment(Database database) throws IOException {
        Server server = database.server();
        String user = database.name();
        Path file = tailrace.folder().resolve("token");
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
        server.execute(
                "SET sql_log_bin = 0",
                "CREATE USER " + user,
                "GRANT REPLICATION SLAVE, REPLICATION CLIENT, SELECT ON *.* TO " + user);
        int round = 0;
        for (String key : List.of("password-file = token", "password-command = \"cat token\"")) {
            try (TcpProxy proxy = new TcpProxy(server.port())) {
                tailrace.configure(
                        database,
                        "source { password = null, %s, user = %s, port = %d }".formatted(key, user, proxy.port()));
                setPassword(server, user, "first-token");
                Files.writeString(file, "wrong");
                assertThat(tailrace.follow().awaitExit()).isEqualTo(1);
                Files.writeString(file, "first-token\r\n");
                Run run = tailrace.follow().awaitLog("event=started");

                setPassword(server, user, "second-token");
                proxy.cut();
                database.execute("INSERT INTO t VALUES (" + ++round + ")");
                run.awaitLog("a new one may be on its way");
                Files.writeString(file, "second-token\n");

                run.awaitRows(1);
                assertThat(run.terminate()).isZero();
                assertThat(run.stderr()).doesNotContain("-token");
            }
        }
    }

    @OnServers(ServerKind.MARIADB)
    @InLongRound(ServerKind.MARIADB)
    void aMirrorWaitsForItsNewPasswordToo(Database database) throws IOException {
        Postgres postgres = Postgres.shared();
        String target = postgres.newDatabase();
        Path file = Files.writeString(tailrace.folder().resolve("token"), "first-token");
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
        try (Sql root = postgres.connect(target)) {
            root.execute("CREATE ROLE %s LOGIN PASSWORD 'first-token' IN ROLE %s".formatted(target, Postgres.USER));
            Run run = tailrace.configure(
                            database,
                            "sinks.out { " + postgres.sinkKeys(target) + " }",
                            "sinks.out { user = " + target + ", password = null, password-file = token }")
                    .follow()
                    .awaitLog("event=snapshot_finished");

            root.execute("ALTER ROLE " + target + " PASSWORD 'second-token'");
            root.column("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + target + "'");
            database.execute("INSERT INTO t VALUES (1)");
            run.awaitLog("error 28P01");
            Files.writeString(file, "second-token");

            run.await(
                    "the row",
                    () -> !root.column("SELECT id FROM \"" + database.name() + "\".t")
                            .isEmpty());
        }
    }

    private static void setPassword(Server server, String user, String password) {
        server.execute("SET sql_log_bin = 0", "ALTER USER " + user + " IDENTIFIED BY '" + password + "'");
    }
}
