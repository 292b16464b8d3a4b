package dev.tailrace.it.cluster;

import static dev.tailrace.it.server.ServerKind.MYSQL_8_0;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.feed.BinlogReader;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Scratch;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "clusters", matches = "true")
class GroupReplicationIT {
    private final String group = UUID.randomUUID().toString();

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers({MYSQL_8_0, MYSQL_8_4})
    void aSinkFailsOverThereAndBackUnderWritesToBothMembers(ServerKind kind) {
        try (Server first = start(kind);
                Server second = start(kind)) {
            first.execute("SET GLOBAL group_replication_bootstrap_group = ON");
            join(first, first);
            first.execute("SET GLOBAL group_replication_bootstrap_group = OFF");
            join(second, first);
            try (Accounts accounts = new Accounts(first)) {
                failOver(first, second, accounts);
            }
        }
    }

    private void failOver(Server first, Server second, Accounts accounts) {
        Replication.awaitCaughtUp(second, first);
        // Long enough that an emulated member is not left merely for being slow.
        tailrace.configure(
                second, Accounts.SINK, Tailrace.hosts(second.port(), first.port()), "source.read-timeout = 30 s");
        Checked.of(tailrace).assertClean();
        tailrace.catchUp();
        Run run = tailrace.follow();
        try (BinlogReader feed = new BinlogReader(second)) {
            accounts.keepWriting(first, second);
            var client = feed.connect();
            Accounts.awaitMore(run);
            accounts.close();
            Replication.awaitCaughtUp(second, first);
            client.awaitAllOf(second);
            assertThat(second.executedGtids()).as("a block for each member").containsPattern(":100000\\d-");
        }
        first.execute("ALTER TABLE bank.accounts ADD note TEXT");
        accounts.keepWriting(first, second);
        Accounts.awaitMore(run);

        // It still answers, so only its state shows that nothing more will come.
        second.execute("STOP GROUP_REPLICATION");
        assertThat(Checked.of(tailrace).report()).contains("is not online in its replication group");
        Accounts.awaitMore(run);
        join(second, first);
        Accounts.awaitMore(run);
        first.kill();
        Await.until(
                "the survivor to lose its majority",
                () -> Checked.of(tailrace).report().contains("cannot reach a majority"));
        second.execute("SET GLOBAL group_replication_force_members = '" + address(second) + "'");
        Accounts.awaitMore(run);

        accounts.assertDelivered(run, second);
        System.out.println(first + ": " + run.rows().size() + " changes");
    }

    /** The members talk over their SQL ports, because XCom's own port would listen on every address. */
    private Server start(ServerKind kind) {
        Server member = Servers.startLocally(
                kind,
                Scratch.folder("group"),
                "--report-host=" + Ports.HOST,
                "--plugin-load-add=group_replication.so",
                "--group-replication-group-name=" + group,
                "--group-replication-start-on-boot=OFF",
                "--group-replication-communication-stack=MYSQL",
                "--group-replication-single-primary-mode=OFF",
                "--group-replication-enforce-update-everywhere-checks=ON",
                "--group-replication-ssl-mode=REQUIRED",
                "--group-replication-recovery-use-ssl=ON");
        member.execute(
                "SET sql_log_bin = 0",
                "CREATE USER member IDENTIFIED BY 'member'",
                "GRANT REPLICATION SLAVE, CONNECTION_ADMIN, BACKUP_ADMIN, GROUP_REPLICATION_STREAM ON *.* TO member",
                "CHANGE REPLICATION SOURCE TO SOURCE_USER = 'member', SOURCE_PASSWORD = 'member'"
                        + " FOR CHANNEL 'group_replication_recovery'",
                "SET GLOBAL group_replication_local_address = '" + address(member) + "'");
        return member;
    }

    private static void join(Server member, Server seed) {
        member.execute("SET GLOBAL group_replication_group_seeds = '" + address(seed) + "'", "START GROUP_REPLICATION");
        Await.until(
                "the member to be online",
                () -> member.value("SELECT MEMBER_STATE FROM performance_schema.replication_group_members"
                                + " WHERE MEMBER_ID = @@server_uuid")
                        .equals("ONLINE"));
    }

    private static String address(Server member) {
        return Ports.HOST + ":" + member.port();
    }
}
