package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.domain.source.TlsSettings;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class CertificateProofTest {
    private static final ServerSettings SERVER =
            ServerSettings.of("db", 3306, new Login("cdc", "secret"), TlsSettings.of(SourceSettings.TLS_MODE));

    @Test
    void aProofHoldsForOnePasswordOneLoginAndOneCertificate() {
        byte[] hash = Digests.of("SHA-256", ("stored" + "nonce" + "A".repeat(32)).getBytes(US_ASCII));
        byte[] ok = ("\0\0\0\2\0\0\0\101\1" + HexFormat.of().withUpperCase().formatHex(hash)).getBytes(US_ASCII);

        assertThatCode(() -> verify(ok, "stored", "nonce", "41")).doesNotThrowAnyException();
        assertThatThrownBy(() -> verify(ok, "other", "nonce", "41")).hasMessageContaining("has not proved");
        assertThatThrownBy(() -> verify(ok, "stored", "other", "41")).hasMessageContaining("has not proved");
        assertThatThrownBy(() -> verify(ok, "stored", "nonce", "42")).hasMessageContaining("has not proved");
    }

    private static void verify(byte[] ok, String stored, String nonce, String fingerprintByte) {
        new CertificateProof(
                        SERVER,
                        CertificateFingerprint.parse(fingerprintByte.repeat(32)).orElseThrow(),
                        nonce)
                .verify(ok, stored.getBytes(US_ASCII));
    }
}
