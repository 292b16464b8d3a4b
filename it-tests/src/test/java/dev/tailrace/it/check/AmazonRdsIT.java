package dev.tailrace.it.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.DisguisingProxy;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;

/** A MariaDB with the folder, the table and the procedure that Amazon's guide describes. */
class AmazonRdsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(ServerKind.MARIADB)
    void itsOwnRetentionCountsAndEachFixCanBeAppliedThere(ServerKind kind) {
        try (Server server = Servers.start(kind, "--binlog-row-image=MINIMAL");
                DisguisingProxy rds = new DisguisingProxy(server.port(), "8.0.11")) {
            rds.showVariables(Map.of("basedir", "/rdsdbbin/mariadb-10.11.9.R1/"));
            server.execute(
                    "CREATE TABLE mysql.rds_configuration (name VARCHAR(100), value VARCHAR(100))",
                    "INSERT INTO mysql.rds_configuration VALUES ('binlog retention hours', NULL)",
                    "CREATE PROCEDURE mysql.rds_set_configuration(n TEXT, v INT)"
                            + " UPDATE mysql.rds_configuration SET value = v WHERE name = n",
                    "CREATE DATABASE shop; CREATE TABLE shop.t (id INT PRIMARY KEY)");
            tailrace.configure(
                    server,
                    "source { port = " + rds.port() + ", tls { ca = null, mode = disabled } }",
                    "sinks.out { type = stdout, include = [\"shop.*\"] }");

            assertThat(tailrace.catchUp().stderr())
                    .contains("topic=retention", "'binlog retention hours' is not set")
                    .doesNotContain("SET GLOBAL", "my.cnf");

            server.execute("REVOKE SELECT ON *.* FROM " + Server.USER, "GRANT SELECT ON shop.* TO " + Server.USER);
            Checked blind = Checked.of(tailrace).assertFails().assertWarnsOf("retention", "row-image");
            assertThat(blind.report()).contains("runs on Amazon RDS", "may not see");
            assertThat(blind.fixes("parameter group")).containsExactly("binlog_row_image=FULL");

            blind.applySql(server);
            assertThat(Checked.of(tailrace).assertWarnsOf("row-image").report()).contains("kept for 7 days");
        }
    }
}
