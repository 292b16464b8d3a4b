package dev.tailrace.it.link;

import static dev.tailrace.it.link.Links.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.source.TlsSettings.Mode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.List;

/** The certificate that MariaDB 11.4 and later make up, under the default mode. */
class MadeUpCertificateIT {
    private static final TlsSettings DEFAULT = TlsSettings.of(Mode.VERIFY_IDENTITY);
    private static final List<String> METHODS = List.of("mysql_native_password", "ed25519", "parsec");
    private static final String PLUGINS = "--plugin-load-add=auth_ed25519;auth_parsec;auth_pam_v1";

    @OnServers(ServerKind.MARIADB_11_8)
    void itIsVerifiedThroughThePasswordWithEachMethodThatCan(ServerKind kind) {
        try (Server server =
                Servers.start(kind, PLUGINS, "--pam-use-cleartext-plugin", "--ssl-ca=", "--ssl-cert=", "--ssl-key=")) {
            // Enough passwords for public keys of either sign.
            for (int i = 0; i < 6; i++) {
                for (String method : METHODS) {
                    try (Connection connection = Links.open(server.port(), account(server, method, i), DEFAULT)) {
                        assertThat(connection.isVerifiedByPassword()).isTrue();
                        assertThat(connection.value("CURRENT_USER()")).startsWith(method + i + "@");
                    }
                }
            }
            Login parsec = account(server, "parsec", 9);
            Links.open(server.port(), parsec, TlsSettings.of(Mode.DISABLED)).close();
            assertRefused(() -> Links.open(server.port(), new Login(parsec.user(), "wrong"), DEFAULT), "error 1045");
            assertRefused(() -> Links.open(server.port(), Links.ROOT, DEFAULT), "none is set");
            assertRefused(() -> Links.open(server.port(), parsec, Links.verified()), "only if no authority is named");

            server.execute("CREATE USER by_pam IDENTIFIED VIA pam");
            assertRefused(
                    () -> Links.open(server.port(), new Login("by_pam", "secret"), DEFAULT),
                    "asks for a login with 'mysql_clear_password'");
        }
    }

    /** It knows the password, but is too old to send a proof. */
    @OnServers(ServerKind.MARIADB)
    void aLookalikeIsRefusedBeforeAnyQuery(ServerKind kind) {
        Authority.Identity lookalike = Authority.selfSigned("MariaDB Server");
        try (Server server = Servers.start(
                kind, "--ssl-ca=", "--ssl-cert=" + lookalike.certificate(), "--ssl-key=" + lookalike.key())) {
            server.execute("SET GLOBAL log_output = 'TABLE', general_log = ON");

            assertRefused(
                    () -> Links.open(server.port(), new Login(Server.USER, Server.PASSWORD), DEFAULT),
                    "has not proved");

            assertThat(server.value("SELECT GROUP_CONCAT(command_type) FROM mysql.general_log WHERE user_host LIKE '%"
                            + Server.USER + "%'"))
                    .isEqualTo("Connect");
        }
    }

    private static Login account(Server server, String method, int number) {
        Login login = new Login(method + number, "p\u00e4ss \u20ac \ud83d\ude00 " + number);
        server.execute("CREATE USER %s IDENTIFIED VIA %s USING PASSWORD('%s')"
                .formatted(login.user(), method, login.password()));
        return login;
    }
}
