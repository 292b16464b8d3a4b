package dev.tailrace.domain.source;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to secure the link. Files are PEM.
 *
 * @param ca certificates to trust; with neither this nor {@code caFolder}, the JVM's own are trusted
 * @param certificate this client's certificate, with {@code key}
 * @param ciphers in OpenSSL's names; empty for the JVM's defaults
 * @param versions such as {@code TLSv1.3}; empty for the JVM's defaults
 * @param fingerprints if there are any, exactly these certificates are trusted, and no authority or host name is checked
 */
public record TlsSettings(
        Mode mode,
        @Nullable Path ca,
        @Nullable Path caFolder,
        @Nullable Path certificate,
        @Nullable Path key,
        List<String> ciphers,
        List<String> versions,
        List<CertificateFingerprint> fingerprints) {

    public enum Mode {
        /** The certificate must be trusted and must name the host. */
        VERIFY_IDENTITY,
        /** The certificate must be trusted. */
        VERIFY_CA,
        /** Encrypted, with any certificate. */
        REQUIRED,
        /** As {@link #VERIFY_IDENTITY} if the server offers TLS, and otherwise unencrypted. */
        PREFERRED_VERIFIED,
        /** Encrypted if the server offers it, with any certificate. */
        PREFERRED,
        DISABLED;

        public boolean alwaysEncrypts() {
            return this == VERIFY_IDENTITY || this == VERIFY_CA || this == REQUIRED;
        }
    }

    public TlsSettings {
        ciphers = List.copyOf(ciphers);
        versions = List.copyOf(versions);
        fingerprints = List.copyOf(fingerprints);
    }

    public TlsSettings(
            Mode mode,
            @Nullable Path ca,
            @Nullable Path caFolder,
            @Nullable Path certificate,
            @Nullable Path key,
            List<String> ciphers,
            List<String> versions) {
        this(mode, ca, caFolder, certificate, key, ciphers, versions, List.of());
    }

    public TlsSettings withFingerprints(List<CertificateFingerprint> trusted) {
        return new TlsSettings(mode, ca, caFolder, certificate, key, ciphers, versions, trusted);
    }

    public static TlsSettings of(Mode mode) {
        return new TlsSettings(mode, null, null, null, null, List.of(), List.of());
    }
}
