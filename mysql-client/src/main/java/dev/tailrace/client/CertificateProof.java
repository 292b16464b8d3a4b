package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.ServerSettings;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * How MariaDB 11.4 and later show that the certificate they made up is theirs: the OK that ends a login has a hash of
 * what the server stores of the password, the greeting's nonce, and the certificate's fingerprint.
 */
record CertificateProof(ServerSettings server, CertificateFingerprint certificate, String nonce) {
    private static final int STATUS_AND_WARNINGS = 4;

    void verify(byte[] ok, byte[] storedPassword) {
        byte[] hash = Digests.of("SHA-256", storedPassword, nonce.getBytes(US_ASCII), certificate.bytes());
        byte[] expected = ("\1" + HexFormat.of().withUpperCase().formatHex(hash)).getBytes(US_ASCII);
        if (!MessageDigest.isEqual(expected, message(ok))) {
            throw new TailraceException("TLS with " + server.address() + " failed: its certificate looks made up by"
                    + " MariaDB, but the server has not proved through the password that it is its own. Someone may be"
                    + " intercepting the connection: if so, change the password. Otherwise give the server a"
                    + " certificate, and set tls.ca or tls.fingerprint.");
        }
    }

    /** @param obstacle why this login could not be followed by a proof */
    TailraceException impossible(String obstacle) {
        return new TailraceException("TLS with " + server.address() + " failed: the certificate that MariaDB makes up"
                + " can be verified only through a password, and " + obstacle + ". Give the account a password with"
                + " mysql_native_password, ed25519 or PARSEC, or give the server a certificate.");
    }

    private static byte[] message(byte[] ok) {
        ByteReader fields = new ByteReader(ok, 1, ok.length);
        try {
            fields.packed(); // Affected rows
            fields.packed(); // Last insert id
            fields.skip(STATUS_AND_WARNINGS);
            return fields.bytes(fields.packed());
        } catch (DecodeException hasNone) {
            return new byte[0];
        }
    }
}
