package dev.tailrace.domain.source;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.util.HexFormat;
import java.util.Optional;

/** The SHA-256 of a certificate. Its text is as {@code openssl x509 -fingerprint -sha256} prints it. */
public final class CertificateFingerprint {
    /** The rest of a sentence that begins with a key. */
    public static final String EXPECTED = "must be a certificate's SHA-256: 64 hexadecimal digits, with or without"
            + " colons, as openssl x509 -noout -fingerprint -sha256 -in FILE prints them";

    private final String text;

    private CertificateFingerprint(byte[] digest) {
        text = HexFormat.ofDelimiter(":").withUpperCase().formatHex(digest);
    }

    public static CertificateFingerprint of(Certificate certificate) {
        try {
            return new CertificateFingerprint(
                    MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("The certificate has no encoding.", e);
        }
    }

    /** Takes plain digits, or openssl's line with or without its label. */
    public static Optional<CertificateFingerprint> parse(String text) {
        String digits =
                text.strip().replaceFirst("(?i)^sha-?256 fingerprint=", "").replace(":", "");
        return digits.matches("\\p{XDigit}{64}")
                ? Optional.of(new CertificateFingerprint(HexFormat.of().parseHex(digits)))
                : Optional.empty();
    }

    public byte[] bytes() {
        return HexFormat.ofDelimiter(":").parseHex(text);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CertificateFingerprint that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
