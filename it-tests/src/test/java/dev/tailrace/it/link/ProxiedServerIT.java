package dev.tailrace.it.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.DisguisingProxy;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import org.junit.jupiter.api.AutoClose;

/** What stands between Tailrace and its server does not mislead it, or stop it for a passing fault. */
class ProxiedServerIT {
    private static final String PLAIN = "source.tls { ca = null, mode = disabled }";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(ServerKind.MARIADB)
    void anInventedVersionIsIgnoredAndPassingErrorsAreWaitedOut(Database database) {
        try (DisguisingProxy proxy = new DisguisingProxy(database.server().port(), "8.0.11")) {
            database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
            tailrace.configure(database, PLAIN, "source.port = " + proxy.port()).catchUp();
            database.execute("INSERT INTO t VALUES (1)");
            proxy.refuseGreeting(2003, "Can't connect to remote MySQL server");
            proxy.refuseQuery(9001, "Max connect timeout reached while reaching hostgroup 0 after 10000ms");
            proxy.refuseQuery(1105, "The last transaction was aborted due to Zero Downtime Patch. Please retry.");

            Run run = tailrace.follow();

            assertThat(run.awaitRows(1)).hasSize(1);
            assertThat(run.terminate()).isZero();
            assertThat(run.stderr()).contains("error 2003", "error 9001", "error 1105");
            proxy.refuseQuery(1105, "Unknown error");
            assertThat(tailrace.follow().awaitExit()).isEqualTo(1);
        }
    }

    /** After an Aurora failover, the cluster's name leads for a while to the old writer, which is now a reader. */
    @OnServers(ServerKind.MARIADB)
    void aReaderWithoutABinlogIsWaitedOut(Database database) {
        Server writer = database.server();
        try (Server reader = Servers.start(writer.kind(), "--skip-log-bin", "--innodb-read-only");
                TcpProxy name = new TcpProxy(writer.port())) {
            database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
            Run run = tailrace.configure(database, "source.port = " + name.port())
                    .follow()
                    .awaitLog("event=started");

            name.pointAt(reader.port());
            name.cut();
            database.execute("INSERT INTO t VALUES (1)");
            run.awaitLog("read-only instance without a binlog");
            name.pointAt(writer.port());

            assertThat(run.awaitRows(1)).hasSize(1);
        }
    }
}
