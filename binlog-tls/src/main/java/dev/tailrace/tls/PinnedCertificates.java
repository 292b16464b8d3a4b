package dev.tailrace.tls;

import dev.tailrace.domain.source.CertificateFingerprint;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.X509TrustManager;

/** Trusts exactly the certificates with these fingerprints, whatever their signer, names and dates. */
public final class PinnedCertificates implements X509TrustManager {
    private final List<CertificateFingerprint> fingerprints;

    PinnedCertificates(List<CertificateFingerprint> fingerprints) {
        this.fingerprints = fingerprints;
    }

    /** Only the first of a chain counts: the handshake proves that the server has its key, and no other's. */
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        CertificateFingerprint presented = CertificateFingerprint.of(chain[0]);
        if (!fingerprints.contains(presented)) {
            throw new Mismatch(presented);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("Only servers are pinned.");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    /** The server has presented another certificate. */
    public static final class Mismatch extends CertificateException {
        private static final long serialVersionUID = 1;

        Mismatch(CertificateFingerprint presented) {
            super("its certificate has the fingerprint " + presented + ", which tls.fingerprint does not list. If the"
                    + " server's certificate has been replaced, compare this with the new one, and add it.");
        }
    }
}
