package dev.tailrace.it.check;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Conversation;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** {@code QuickStartIT} has the stock servers. These have a certificate from an authority that the JVM does not know. */
class InitIT {
    private static final String INIT = Programs.inProject("bin/tailrace") + " init";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void aUserWhoMendsEachSlipGetsAMirrorAndNoTypedPasswordIsShown(Database database) throws IOException {
        database.execute("CREATE TABLE orders (id INT PRIMARY KEY)", "INSERT INTO orders VALUES (7)");
        Postgres postgres = Postgres.shared();
        String reports = postgres.newDatabase();
        tailrace.configure("old");

        try (Conversation init = new Conversation(tailrace, INIT)) {
            init.answer("Replace tailrace.conf?", "yes");
            init.answer("server to follow", Ports.HOST + ":" + Ports.free());
            assertThat(init.answer(
                            "server to follow",
                            Ports.HOST + ":" + database.server().port()))
                    .contains("Cannot connect");
            init.answer("Sink [stdout]", "oracle");
            init.answer("Sink [stdout]", "2");
            init.answer("account there", Server.USER);
            init.answer("Password for cdc@", "hunter2");
            init.answer("Trust exactly this certificate?", "y");
            assertThat(init.answer("Check again", "password")).contains("Access denied");
            init.answer("Password for cdc@", Server.PASSWORD);
            init.answer("Databases to follow", database.name());
            init.answer("server to copy to", Ports.HOST + ":" + postgres.port());
            init.answer("Its database", reports);
            init.answer("mirror's account [mirror]", "");
            init.answer("Password for mirror@", Postgres.PASSWORD);
            assertThat(init.answer("Check again", "tls.cert = x")).contains("tls.ca");
            assertThat(init.answer("Check again", "tls.cert =")).contains("not a known key");
            assertThat(tailrace.configFile()).hasContent("old");
            init.answer("Check again", "tls.ca = " + Authority.shared().certificate());
            assertThat(init.awaitExit()).as(init.screen()).isZero();
            assertThat(init.screen() + Files.readString(tailrace.configFile()))
                    .doesNotContain("hunter2", Server.PASSWORD, Postgres.PASSWORD);
        }

        assertThat(tailrace.folder().toFile().list())
                .containsExactlyInAnyOrder("tailrace.conf", "tailrace.password", "tailrace.sink-password");
        for (String name : List.of("tailrace.conf", "tailrace.password", "tailrace.sink-password")) {
            assertThat(Files.getPosixFilePermissions(tailrace.folder().resolve(name)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        tailrace.catchUp();
        try (Sql mirror = postgres.connect(reports)) {
            assertThat(mirror.column("SELECT id FROM \"" + database.name() + "\".orders"))
                    .containsExactly("7");
        }
    }

    @OnServers(MARIADB)
    void withoutATerminalNothingIsTrustedOrReplacedButByAFlag(Server server) throws IOException {
        tailrace.environment("TAILRACE_PASSWORD", Server.PASSWORD);
        Path password = tailrace.folder().resolve("tailrace.password");

        Run untrusted = init(server);
        assertThat(untrusted.awaitExit()).isEqualTo(2);
        assertThat(tailrace.folder()).isEmptyDirectory();
        String pin = untrusted.stderr().replaceFirst("(?s).*(--tls-fingerprint=\\S+).*", "$1");

        Files.writeString(password, "another's");
        Run refused = init(server, pin);
        assertThat(refused.awaitExit()).isEqualTo(2);
        assertThat(refused.stderr()).contains("--force");
        assertThat(password).hasContent("another's");

        init(server, pin, "--force").awaitSuccess();
        Checked.of(tailrace).assertFails();
    }

    @OnServers(MARIADB)
    void aPasswordFileThatIsNamedTakesThePlaceOfTheTypedPassword(Server server) throws IOException {
        Files.writeString(tailrace.folder().resolve("token"), Server.PASSWORD);
        String flags = " --host %s:%d --user %s --tls-mode required --sink proxysql --set listen=%s:%d"
                .formatted(Ports.HOST, server.port(), Server.USER, Ports.HOST, Ports.free());

        try (Conversation init = new Conversation(tailrace, INIT + flags)) {
            init.answer("Password for cdc@", "wrong");
            init.answer("Check again", "password-file = token");
            assertThat(init.awaitExit()).as(init.screen()).isZero();
        }

        assertThat(tailrace.folder().toFile().list()).containsExactlyInAnyOrder("tailrace.conf", "token");
        assertThat(tailrace.configFile()).content().contains("password-file = ");
    }

    private Run init(Server server, String... flags) {
        List<String> all = new ArrayList<>(List.of("init", "--host", Ports.HOST + ":" + server.port()));
        all.addAll(List.of("--user", Server.USER, "--sink", "proxysql"));
        all.addAll(List.of("--set", "listen=" + Ports.HOST + ":" + Ports.free()));
        all.addAll(List.of(flags));
        return tailrace.start(all.toArray(String[]::new));
    }
}
