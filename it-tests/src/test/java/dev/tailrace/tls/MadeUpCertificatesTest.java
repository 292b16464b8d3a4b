package dev.tailrace.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.it.server.Authority;
import java.net.Socket;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.X509ExtendedTrustManager;
import org.junit.jupiter.api.Test;

class MadeUpCertificatesTest {
    private final List<String> needingProof = new ArrayList<>();

    @Test
    void onlyMariaDbsOwnPassesAndNotWhereAnAuthorityHasVouched() throws Exception {
        Path madeUp = Authority.selfSigned("MariaDB Server").certificate();
        Path other = Authority.selfSigned("Other").certificate();

        present("a:1", madeUp);
        present("b:1", Authority.shared().issue("b", "DNS:b").certificate());

        assertThatThrownBy(() -> present("a:1", other)).isInstanceOf(CertificateException.class);
        assertThatThrownBy(() -> present("b:1", madeUp)).isInstanceOf(CertificateException.class);
        assertThat(needingProof).containsExactly("a:1");
    }

    private void present(String address, Path certificate) throws Exception {
        X509ExtendedTrustManager authority = (X509ExtendedTrustManager)
                Authorities.trusting(Pem.read(Authority.shared().certificate()).certificates())[0];
        new MadeUpCertificates(authority, address, () -> needingProof.add(address))
                .checkServerTrusted(
                        Pem.read(certificate).certificates().toArray(X509Certificate[]::new), "UNKNOWN", (Socket) null);
    }
}
