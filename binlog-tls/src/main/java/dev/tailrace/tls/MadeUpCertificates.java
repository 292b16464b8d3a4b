package dev.tailrace.tls;

import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.security.auth.x500.X500Principal;

/**
 * Trusts what the authorities do, and lets pass, for the login to prove, the certificate that MariaDB 11.4 and later
 * make up at each start.
 *
 * <p>Anyone can make one like it. An impostor fails the proof, but has by then had the answer to one challenge, which it
 * can relay or try passwords against. So an address that an authority has vouched for never gets this leniency again.
 */
final class MadeUpCertificates extends X509ExtendedTrustManager {
    private static final X500Principal NAME = new X500Principal("CN=MariaDB Server");
    private static final Set<String> VOUCHED_FOR = ConcurrentHashMap.newKeySet();

    private final X509ExtendedTrustManager authorities;
    private final String address;
    private final Runnable needsProof;

    MadeUpCertificates(X509ExtendedTrustManager authorities, String address, Runnable needsProof) {
        this.authorities = authorities;
        this.address = address;
        this.needsProof = needsProof;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        try {
            authorities.checkServerTrusted(chain, authType, socket);
            VOUCHED_FOR.add(address);
        } catch (CertificateException untrusted) {
            if (!looksMadeUp(chain) || VOUCHED_FOR.contains(address)) {
                throw untrusted;
            }
            needsProof.run();
        }
    }

    private static boolean looksMadeUp(X509Certificate[] chain) {
        return chain.length == 1
                && NAME.equals(chain[0].getSubjectX500Principal())
                && NAME.equals(chain[0].getIssuerX500Principal());
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        authorities.checkServerTrusted(chain, authType, engine);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        authorities.checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        authorities.checkClientTrusted(chain, authType, socket);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        authorities.checkClientTrusted(chain, authType, engine);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        authorities.checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return authorities.getAcceptedIssuers();
    }
}
