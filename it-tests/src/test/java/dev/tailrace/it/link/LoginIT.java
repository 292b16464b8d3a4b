package dev.tailrace.it.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.source.TlsSettings.Mode;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class LoginIT {
    /** Longer than a nonce, and not ASCII. */
    private static final String PASSWORD = "p\u00e4ssw\u00f6rd \u20ac of more than twenty bytes";

    private static final TlsSettings PLAIN = TlsSettings.of(Mode.DISABLED);

    @OnServers({ServerKind.MARIADB, ServerKind.MYSQL_5_7, ServerKind.MYSQL_8_0})
    void nativePasswordsWorkWithAndWithoutTls(Server server) {
        String user = account(server, server.kind().isMariaDb() ? "BY '%s'" : "WITH mysql_native_password BY '%s'");

        assertLogsIn(server, new Login(user, PASSWORD), PLAIN);
        // This build of 5.7 has no TLS that Java still allows.
        if (server.kind() != ServerKind.MYSQL_5_7) {
            assertLogsIn(server, new Login(user, PASSWORD), Links.verified());
        }
        assertRefused(server, new Login(user, "wrong"), PLAIN, "error 1045");
    }

    @OnServers(ServerKind.MARIADB)
    void ed25519WorksWithAndWithoutTls(Server server) {
        server.execute("INSTALL PLUGIN IF NOT EXISTS ed25519 SONAME 'auth_ed25519'");
        String user = account(server, "VIA ed25519 USING PASSWORD('%s')");

        assertLogsIn(server, new Login(user, PASSWORD), PLAIN);
        assertLogsIn(server, new Login(user, PASSWORD), Links.verified());
        assertRefused(server, new Login(user, "wrong"), PLAIN, "error 1045");
    }

    @OnServers({ServerKind.MYSQL_8_0, ServerKind.MYSQL_8_4, ServerKind.MYSQL_9})
    void cachingSha2WithAColdCacheNeedsTlsOrATrustedKey(Server server) throws IOException {
        String user = account(server, "WITH caching_sha2_password BY '%s'");

        assertNeedsTlsOrATrustedKey(server, user, "Caching_sha2_password_rsa_public_key");
        // The last login has warmed the cache.
        assertLogsIn(server, new Login(user, PASSWORD), PLAIN);
    }

    @OnServers({ServerKind.MYSQL_8_0, ServerKind.MYSQL_8_4, ServerKind.MYSQL_9})
    void sha256NeedsTlsOrATrustedKey(Server server) throws IOException {
        assertNeedsTlsOrATrustedKey(server, account(server, "WITH sha256_password BY '%s'"), "Rsa_public_key");
    }

    private static void assertNeedsTlsOrATrustedKey(Server server, String user, String keyVariable) throws IOException {
        Path key = Files.writeString(
                Scratch.folder("key").resolve("public_key.pem"),
                server.value("SELECT variable_value FROM performance_schema.global_status WHERE variable_name = '"
                        + keyVariable + "'"));
        String coolCache = "SET sql_log_bin = 0; FLUSH PRIVILEGES";

        assertRefused(server, new Login(user, PASSWORD), PLAIN, "server-public-key");
        assertRefused(server, new Login(user, "wrong"), Links.verified(), "error 1045");
        assertLogsIn(server, new Login(user, PASSWORD), Links.verified());
        server.execute(coolCache);
        assertLogsIn(server, new Login(user, PASSWORD, key, false), PLAIN);
        server.execute(coolCache);
        assertLogsIn(server, new Login(user, PASSWORD, null, true), PLAIN);
    }

    @OnEachVersion
    void anEmptyPasswordNeedsNoKey(Server server) {
        assertLogsIn(server, new Login("root", ""), PLAIN);
    }

    @OnEachFlavour
    void aClientCertificateIsPresentedInEitherKeyFormat(Server server) throws IOException {
        Login login = new Login(account(server, "BY '%s' REQUIRE X509"), PASSWORD);
        Authority.Identity client = Authority.shared().issue("client", "DNS:client");
        Path traditional = client.key().resolveSibling("traditional.pem");
        Programs.run("openssl", "rsa", "-traditional", "-in", client.key(), "-out", traditional);
        Files.writeString(traditional, "\ufeff" + Files.readString(traditional).replace("\n", "\r\n"));
        Authority.Identity stranger = new Authority().issue("stranger", "DNS:stranger");

        assertLogsIn(server, login, presenting(client.certificate(), client.key()));
        assertLogsIn(server, login, presenting(client.certificate(), traditional));
        assertRefused(server, login, Links.verified(), "client certificate");
        assertRefused(server, login, presenting(client.certificate(), stranger.key()), "is not the key of");
        assertThatThrownBy(() -> Links.open(server.port(), login, presenting(stranger.certificate(), stranger.key())))
                .hasMessageContaining("client certificate");
    }

    private static TlsSettings presenting(Path certificate, Path key) {
        return new TlsSettings(
                Mode.VERIFY_IDENTITY, Authority.shared().certificate(), null, certificate, key, List.of(), List.of());
    }

    private static String account(Server server, String identified) {
        String user = "login_" + Long.toHexString(System.nanoTime());
        server.execute("SET sql_log_bin = 0", "CREATE USER " + user + " IDENTIFIED " + identified.formatted(PASSWORD));
        return user;
    }

    private static void assertLogsIn(Server server, Login login, TlsSettings tls) {
        try (Connection connection = Links.open(server.port(), login, tls)) {
            assertThat(connection.value("CURRENT_USER()")).startsWith(login.user() + "@");
        }
    }

    private static void assertRefused(Server server, Login login, TlsSettings tls, String remedy) {
        Links.assertRefused(() -> Links.open(server.port(), login, tls), remedy)
                .hasMessageNotContaining(login.password());
    }
}
