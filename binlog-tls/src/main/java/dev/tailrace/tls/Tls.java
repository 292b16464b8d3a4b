package dev.tailrace.tls;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Puts TLS on a socket. The files are read for each connection, so renewed certificates need no restart. */
public final class Tls {
    private final ServerSettings server;
    private final TlsSettings settings;

    public Tls(ServerSettings server) {
        this.server = server;
        settings = server.tls();
    }

    public SSLSocket wrap(Socket plain) throws IOException {
        return secure(plain, null);
    }

    /**
     * Unless the user has said whom to trust, this also lets pass the certificate that MariaDB makes up.
     *
     * @param needsProof is run during the handshake if so. The peer is a stranger until the login has proved it.
     */
    public SSLSocket wrapForLogin(Socket plain, Runnable needsProof) throws IOException {
        return secure(plain, needsProof);
    }

    private SSLSocket secure(Socket plain, @Nullable Runnable needsProof) throws IOException {
        SSLSocket socket = (SSLSocket)
                context(needsProof).getSocketFactory().createSocket(plain, server.host(), server.port(), true);
        SSLParameters parameters = socket.getSSLParameters();
        if (settings.fingerprints().isEmpty()
                && (settings.mode() == TlsSettings.Mode.VERIFY_IDENTITY
                        || settings.mode() == TlsSettings.Mode.PREFERRED_VERIFIED)) {
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
        }
        parameters.setProtocols(TlsNames.versions(settings.versions(), parameters.getProtocols()));
        parameters.setCipherSuites(TlsNames.suites(settings.ciphers(), parameters.getCipherSuites()));
        socket.setSSLParameters(parameters);
        return socket;
    }

    private SSLContext context(@Nullable Runnable needsProof) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(identity(), trust(needsProof), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new ConfigurationException("Cannot set up TLS: " + e.getMessage(), e);
        }
    }

    private KeyManager[] identity() throws GeneralSecurityException {
        Path certificate = settings.certificate();
        Path key = settings.key();
        if (certificate == null && key == null) {
            return new KeyManager[0];
        }
        if (certificate == null) {
            throw new ConfigurationException("tls.key needs tls.certificate too.");
        }
        return new KeyManager[] {ClientCertificate.read(certificate, key == null ? certificate : key)};
    }

    private TrustManager[] trust(@Nullable Runnable needsProof) throws GeneralSecurityException, IOException {
        if (!settings.fingerprints().isEmpty()) {
            return new TrustManager[] {new PinnedCertificates(settings.fingerprints())};
        }
        if (settings.mode() == TlsSettings.Mode.REQUIRED || settings.mode() == TlsSettings.Mode.PREFERRED) {
            return new TrustManager[] {new AnyCertificate()};
        }
        List<Certificate> named = authorities();
        TrustManager[] trusted = Authorities.trusting(named);
        if (needsProof != null
                && named.isEmpty()
                && System.getProperty("javax.net.ssl.trustStore") == null
                && trusted[0] instanceof X509ExtendedTrustManager ofJvm) {
            return new TrustManager[] {new MadeUpCertificates(ofJvm, server.address(), needsProof)};
        }
        return trusted;
    }

    private List<Certificate> authorities() {
        List<Certificate> authorities = new ArrayList<>();
        if (settings.ca() != null) {
            authorities.addAll(Pem.read(settings.ca()).certificates());
        }
        if (settings.caFolder() != null) {
            authorities.addAll(certificatesIn(settings.caFolder()));
        }
        return authorities;
    }

    private static List<Certificate> certificatesIn(Path folder) {
        List<Certificate> certificates;
        try (Stream<Path> files = Files.list(folder)) {
            certificates = files.filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
                    .map(Pem::read)
                    .filter(Pem::holdsCertificate)
                    .flatMap(pem -> pem.certificates().stream())
                    .toList();
        } catch (IOException e) {
            throw new ConfigurationException(
                    "tls.ca-folder must be a folder that this user may read, but is " + folder + ".", e);
        }
        if (certificates.isEmpty()) {
            throw new ConfigurationException("The folder " + folder + " holds no PEM certificate.");
        }
        return certificates;
    }

    /** For the modes that ask for encryption alone. */
    private static final class AnyCertificate implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
