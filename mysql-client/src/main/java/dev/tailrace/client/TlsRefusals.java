package dev.tailrace.client;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.tls.PinnedCertificates;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Tells a TLS handshake that one side refused from one that was merely cut, and names the remedy. The JDK gives an
 * alert's standard name only in its message.
 */
final class TlsRefusals {
    /** These tell of a broken exchange, not of settings. OpenSSL 3 answers a link that ends early with decode_error. */
    private static final List<String> PASSING_ALERTS = List.of(
            "close_notify",
            "user_canceled",
            "internal_error",
            "decode_error",
            "unexpected_message",
            "bad_record_mac",
            "record_overflow");

    private TlsRefusals() {}

    /** Null if trying again may help. */
    static @Nullable TailraceException explain(IOException failure, ServerSettings server) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String problem = problem(root, server);
        return problem == null
                ? null
                : new TailraceException("TLS with " + server.address() + " failed: " + problem, failure);
    }

    private static @Nullable String problem(Throwable root, ServerSettings server) {
        String detail = String.valueOf(root.getMessage());
        if (root instanceof PinnedCertificates.Mismatch) {
            return detail;
        }
        if (root instanceof CertificateExpiredException || root instanceof CertificateNotYetValidException) {
            return "its certificate is not valid now (" + detail + "). Renew it, or check this machine's clock.";
        }
        if (root instanceof CertificateException && detail.startsWith("No ")) {
            return "its certificate does not name '" + server.host() + "'. Connect by a name that it has. The"
                    + " certificates that MySQL generates name no host: for those, set tls.mode = verify-ca.";
        }
        if (root instanceof GeneralSecurityException) {
            return "its certificate is not signed by an authority that is trusted here (" + detail + "). Set tls.ca to"
                    + " the authority's certificate. If MySQL generated its own, that is ca.pem in its data folder,"
                    + " with tls.mode = verify-ca. 'tailrace init' can instead pin the certificate by its fingerprint."
                    + " The one that MariaDB 11.4 and later make up is verified only if no authority is named.";
        }
        if (!(root instanceof SSLException) || PASSING_ALERTS.stream().anyMatch(detail::contains)) {
            return null;
        }
        if (detail.contains("certificate") || detail.contains("unknown_ca") || detail.contains("decrypt_error")) {
            return "the server refused the client certificate (" + detail + "). Set tls.certificate and tls.key to one"
                    + " that the server's ssl_ca has signed.";
        }
        return detail + ". Check that tls.versions and tls.ciphers have something in common with the server's"
                + " tls_version and ssl_cipher; TLS before 1.2 is not supported.";
    }
}
