package dev.tailrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Programs;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The other tests rely on these promises of the harness. */
class HarnessIT {
    @OnEachVersion
    void aSharedServerLogsRowsWithGtids(Database database) {
        Server server = database.server();
        String before = server.executedGtids();

        database.execute("CREATE TABLE t (note TEXT); INSERT INTO t VALUES (CONCAT('mar', 'ker'))");

        assertThat(server.executedGtids()).isNotEqualTo(before);
        assertThat(server.binlogFiles())
                .anySatisfy(file -> assertThat(Programs.text(file)).contains("marker"));
    }

    @OnServers({ServerKind.MARIADB, ServerKind.MYSQL_8_0, ServerKind.MYSQL_8_4, ServerKind.MYSQL_9})
    void theAccountLogsInOverVerifiedTls(Server server) throws SQLException {
        String url = "jdbc:mariadb://127.0.0.1:" + server.port() + "/?sslMode=verify-full&serverSslCert=";

        try (Connection link =
                DriverManager.getConnection(url + Authority.shared().certificate(), Server.USER, Server.PASSWORD)) {
            assertThat(link.isValid(0)).isTrue();
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aReplicaCatchesUpWithASourceThatCrashed(ServerKind kind) {
        try (Server source = Servers.start(kind, Replication.semiSyncOptions(kind));
                Server replica = Servers.start(kind)) {
            source.execute("CREATE DATABASE shop; CREATE TABLE shop.t (id INT); INSERT INTO shop.t VALUES (7)");
            source.kill();
            source.start();

            Replication.follow(replica, source);
            Replication.awaitCaughtUp(replica, source);

            assertThat(replica.value("SELECT id FROM shop.t")).isEqualTo("7");
        }
    }
}
