package dev.tailrace.launcher.init;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Source;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Settles TLS with a MySQL or MariaDB server that the default mode refuses. The default stands unless the user says
 * otherwise, and until then it keeps the password from that server.
 */
final class Trust {
    private static final List<String> DECIDING_KEYS = List.of("tls.mode", "tls.ca", "tls.ca-folder", "tls.fingerprint");

    private final Dialogue dialogue;
    private final Source source;
    private final Destination destination;

    Trust(Dialogue dialogue, Source source, Destination destination) {
        this.dialogue = dialogue;
        this.source = source;
        this.destination = destination;
    }

    /** @param flag how a key under {@code tls} is passed for this server, up to its name */
    void settle(Block server, String flag) {
        if (DECIDING_KEYS.stream().anyMatch(server::has)) {
            return;
        }
        ServerSettings settings = Draft.settingsOf(destination, server);
        Optional<X509Certificate> certificate;
        try {
            certificate = source.presentedCertificate(settings);
        } catch (TailraceException e) {
            return; // The check that follows says why. A server refuses a host that has no account before any TLS.
        }
        if (certificate.isEmpty()) {
            offerPlain(server, settings, flag);
        } else if (isRefused(settings)) {
            offerPin(server, settings, certificate.get(), flag);
        }
    }

    private boolean isRefused(ServerSettings settings) {
        try {
            source.databases(settings);
            return false;
        } catch (TailraceException e) {
            return Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .anyMatch(GeneralSecurityException.class::isInstance);
        }
    }

    private void offerPlain(Block server, ServerSettings settings, String flag) {
        dialogue.warn(settings.address() + " does not offer TLS. Without it, anyone on the network between can read"
                + " and change the rows. Go without only on this machine, or on a network that you trust.");
        if (dialogue.confirm("Connect without TLS?", null, flag + "mode=disabled to go without TLS")) {
            server.setForThisServer("tls.mode", "disabled");
        }
    }

    private void offerPin(Block server, ServerSettings settings, X509Certificate certificate, String flag) {
        String fingerprint = CertificateFingerprint.of(certificate).toString();
        dialogue.warn("The certificate of " + settings.address() + " is not one that a known authority has signed for"
                + " that name, so your password has not been sent.");
        dialogue.show(List.of(
                "Subject  " + certificate.getSubjectX500Principal().getName(),
                "Issuer   " + certificate.getIssuerX500Principal().getName(),
                "Expires  " + LocalDate.ofInstant(certificate.getNotAfter().toInstant(), ZoneOffset.UTC),
                "SHA-256  " + fingerprint));
        dialogue.say("Compare that with what this prints on the server, for the file that its ssl_cert names:");
        dialogue.show(List.of("sudo openssl x509 -noout -fingerprint -sha256 -in /var/lib/mysql/server-cert.pem"));
        dialogue.say("A hosted server renews its certificate. For one of those, answer no, and give its provider's"
                + " authority as tls.ca instead.");
        String remedy = flag + "fingerprint=" + fingerprint + " if it is the server's, or " + flag + "ca=FILE";
        if (dialogue.confirm("Trust exactly this certificate?", null, remedy)) {
            server.setForThisServer("tls.fingerprint", fingerprint);
        }
    }
}
