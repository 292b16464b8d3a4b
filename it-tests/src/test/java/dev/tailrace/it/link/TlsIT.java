package dev.tailrace.it.link;

import static dev.tailrace.it.link.Links.assertRefused;
import static dev.tailrace.it.link.Links.trusting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.client.Connection;
import dev.tailrace.client.SocketConnection;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.source.TlsSettings.Mode;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

class TlsIT {
    @OnEachFlavour
    void versionsAndCiphersGoByTheirOpenSslNames(Server server) {
        assertThat(session(server, Links.verified())).containsEntry("Ssl_version", "TLSv1.3");
        assertThat(session(server, choosing(List.of("TLS_AES_128_GCM_SHA256"), List.of())))
                .containsEntry("Ssl_cipher", "TLS_AES_128_GCM_SHA256");
        for (String cipher : List.of("ECDHE-RSA-AES128-GCM-SHA256", "ECDHE-RSA-CHACHA20-POLY1305")) {
            assertThat(session(server, choosing(List.of("RC4-MD5", cipher), List.of("TLSv1.1", "tlsv1.2"))))
                    .containsEntry("Ssl_version", "TLSv1.2")
                    .containsEntry("Ssl_cipher", cipher);
        }
        assertRefused(() -> session(server, choosing(List.of("HIGH"), List.of())), "ECDHE-RSA-AES256-GCM-SHA384");
        assertRefused(() -> session(server, choosing(List.of(), List.of("SSLv3"))), "TLSv1.2");
        assertRefused(
                () -> session(server, choosing(List.of("ECDHE-ECDSA-AES128-GCM-SHA256"), List.of("TLSv1.2"))),
                "tls.ciphers");
    }

    @OnEachFlavour
    void aCertificateOfAnotherAuthorityIsRefusedUnlessVerificationIsOff(Server server) {
        Path other = new Authority().certificate();

        for (Mode mode : List.of(Mode.VERIFY_IDENTITY, Mode.VERIFY_CA, Mode.PREFERRED_VERIFIED)) {
            assertRefused(() -> session(server, trusting(mode, other)), "Set tls.ca");
            assertRefused(() -> session(server, TlsSettings.of(mode)), "Set tls.ca");
        }
        assertEncrypts(server, TlsSettings.of(Mode.REQUIRED));
        assertEncrypts(server, TlsSettings.of(Mode.PREFERRED));
        Path folder = Authority.shared().certificate().getParent();
        assertEncrypts(server, new TlsSettings(Mode.VERIFY_IDENTITY, other, folder, null, null, List.of(), List.of()));
    }

    @OnServers(ServerKind.MARIADB)
    void aCertificateForAnotherHostIsRefusedUnlessOnlyTheAuthorityIsChecked(ServerKind kind) {
        Authority.Identity other = Authority.shared().issue("other", "DNS:other.invalid,IP:127.0.0.2");
        try (Server server = Servers.start(kind, "--ssl-cert=" + other.certificate(), "--ssl-key=" + other.key())) {
            assertRefused(() -> session(server, Links.verified()), "does not name '127.0.0.1'");
            assertEncrypts(server, trusting(Mode.VERIFY_CA, Authority.shared().certificate()));
        }
    }

    @OnEachFlavour
    void aFingerprintTrustsExactlyThatCertificate(Server server) {
        String line = Programs.run(
                "openssl", "x509", "-noout", "-fingerprint", "-sha256", "-in", server.value("SELECT @@ssl_cert"));
        CertificateFingerprint own = CertificateFingerprint.parse(line).orElseThrow();
        CertificateFingerprint other =
                CertificateFingerprint.parse("ab".repeat(32)).orElseThrow();

        assertThat(presented(server).map(CertificateFingerprint::of)).contains(own);
        assertThat(line.strip()).endsWith("=" + own);
        assertEncrypts(server, TlsSettings.of(Mode.VERIFY_IDENTITY).withFingerprints(List.of(other, own)));
        for (Mode mode : List.of(Mode.VERIFY_IDENTITY, Mode.VERIFY_CA, Mode.REQUIRED)) {
            assertRefused(() -> session(server, TlsSettings.of(mode).withFingerprints(List.of(other))), own.toString());
        }
    }

    private static Optional<X509Certificate> presented(Server server) {
        return SocketConnection.presentedCertificate(
                ServerSettings.of(Ports.HOST, server.port(), Links.ROOT, TlsSettings.of(Mode.VERIFY_IDENTITY)));
    }

    @OnServers(ServerKind.MARIADB)
    void aServerWithoutTlsIsRefusedUnlessTlsIsOnlyPreferred(ServerKind kind) {
        try (Server server = Servers.start(kind, "--skip-ssl")) {
            assertRefused(() -> session(server, Links.verified()), "does not offer TLS");
            assertThat(presented(server)).isEmpty();
            assertRefused(() -> session(server, TlsSettings.of(Mode.REQUIRED)), "does not offer TLS");
            assertThat(session(server, TlsSettings.of(Mode.PREFERRED_VERIFIED))).containsEntry("Ssl_version", "");
        }
    }

    /** The server made these files when its data folder was set up, and can switch to them while it runs. */
    @OnServers(ServerKind.MYSQL_8_4)
    void theCertificatesThatMySqlGeneratesWorkWithVerifyCa(Server server) {
        Path data = server.binlogFiles().get(0).getParent();
        String use =
                "SET sql_log_bin = 0; SET GLOBAL ssl_ca = '%s', GLOBAL ssl_cert = '%s', GLOBAL ssl_key = '%s'; ALTER INSTANCE RELOAD TLS";
        String restore = use.formatted(
                server.value("SELECT @@ssl_ca"), server.value("SELECT @@ssl_cert"), server.value("SELECT @@ssl_key"));
        server.execute("SET sql_log_bin = 0; CREATE USER generated_x509 REQUIRE X509");
        server.execute(use.formatted("ca.pem", "server-cert.pem", "server-key.pem"));
        try {
            assertRefused(
                    () -> session(server, trusting(Mode.VERIFY_IDENTITY, data.resolve("ca.pem"))),
                    "tls.mode = verify-ca");
            TlsSettings generated = new TlsSettings(
                    Mode.VERIFY_CA,
                    data.resolve("ca.pem"),
                    null,
                    data.resolve("client-cert.pem"),
                    data.resolve("client-key.pem"),
                    List.of(),
                    List.of());
            try (Connection connection = Links.open(server.port(), new Login("generated_x509", ""), generated)) {
                assertThat(connection.value("CURRENT_USER()")).startsWith("generated_x509@");
            }
        } finally {
            server.execute(restore);
        }
    }

    private static TlsSettings choosing(List<String> ciphers, List<String> versions) {
        return new TlsSettings(Mode.REQUIRED, null, null, null, null, ciphers, versions);
    }

    private static void assertEncrypts(Server server, TlsSettings tls) {
        assertThat(session(server, tls).get("Ssl_version")).startsWith("TLSv1.");
    }

    private static Map<String, String> session(Server server, TlsSettings tls) {
        try (Connection connection = Links.open(server.port(), Links.ROOT, tls)) {
            return connection.show("STATUS LIKE 'Ssl%'");
        }
    }
}
