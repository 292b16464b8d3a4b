package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.shyiko.mysql.binlog.network.Authenticator;
import com.github.shyiko.mysql.binlog.network.DefaultSSLSocketFactory;
import com.github.shyiko.mysql.binlog.network.protocol.GreetingPacket;
import com.github.shyiko.mysql.binlog.network.protocol.PacketChannel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Why this module has its own framing, TLS and choice of login. {@code BinaryLogClient} always uses the channel and
 * the authenticator below. If a new mysql-binlog-connector-java fails a test here, a piece of ours may be able to go.
 */
class ConnectorFaultsTest {
    private static final String PASSWORD = "open-sesame";
    private static final String NONCE = "n".repeat(20);
    private static final String OK = "\0\0\0\2\0\0\0";

    private final ByteArrayOutputStream sent = new ByteArrayOutputStream();

    @Test
    void itsChannelFailsWhenTheSequenceNumberWraps() throws IOException {
        byte[] answer = framed(Collections.nCopies(257, new byte[] {42}));
        PacketChannel theirs = channel(answer);
        Packets ours = new Packets(new ByteArrayInputStream(answer), sent);
        for (int i = 0; i < 256; i++) {
            assertThat(theirs.read()).isEqualTo(ours.read());
        }

        assertThat(ours.read()).containsExactly(42);
        assertThatThrownBy(theirs::read).hasMessageContaining("unexpected sequence");
    }

    @Test
    void itsChannelCutsAPayloadOf16Megabytes() throws IOException {
        byte[] answer = framed(List.of(new byte[Packets.MAX_LENGTH + 1]));

        assertThat(new Packets(new ByteArrayInputStream(answer), sent).read().length)
                .isEqualTo(Packets.MAX_LENGTH + 1);
        assertThat(channel(answer).read().length).isEqualTo(Packets.MAX_LENGTH);
    }

    @Test
    void itsAuthenticatorSendsThePasswordInClearWithoutTls() throws IOException {
        logIn("\u00femysql_clear_password\0", OK);

        assertThat(sent.toString(ISO_8859_1)).contains(PASSWORD);
    }

    @Test
    void itsAuthenticatorEncryptsThePasswordForWhoeverOffersAKey() throws IOException, GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        KeyPair unknown = generator.generateKeyPair();
        String key = Base64.getEncoder().encodeToString(unknown.getPublic().getEncoded());

        logIn("\1\4", "\1-----BEGIN PUBLIC KEY-----\n" + key + "\n-----END PUBLIC KEY-----\n", OK);

        Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-1AndMGF1Padding");
        cipher.init(Cipher.DECRYPT_MODE, unknown.getPrivate());
        byte[] password = cipher.doFinal(sent.toByteArray(), sent.size() - 128, 128);
        for (int i = 0; i < password.length; i++) {
            password[i] ^= (byte) NONCE.charAt(i);
        }
        assertThat(new String(password, ISO_8859_1)).isEqualTo(PASSWORD + "\0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"client_ed25519", "parsec", "sha256_password"})
    void itsAuthenticatorLacksTheMethod(String method) {
        assertThatThrownBy(() -> logIn("\u00fe" + method + "\0" + NONCE + "\0", OK))
                .hasMessage("unsupported authentication method: " + method);
    }

    @Test
    void itsTlsOffersNoVersion13AndChecksNoNameDuringTheHandshake() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket plain = new Socket(listener.getInetAddress(), listener.getLocalPort());
                SSLSocket secure = new DefaultSSLSocketFactory().createSocket(plain)) {
            assertThat(secure.getEnabledProtocols()).doesNotContain("TLSv1.3");
            assertThat(secure.getSSLParameters().getEndpointIdentificationAlgorithm())
                    .isNull();
        }
    }

    /** Against a server that greets, and then gives these replies, each to one packet of the client's. */
    private void logIn(String... replies) throws IOException {
        String greeting = "\n8.4.2\0\1\0\0\0" + NONCE.substring(0, 8) + "\0\u00ff\u00ff-\2\0\u00ff\u00ff\25"
                + "\0".repeat(10) + NONCE.substring(8) + "\0caching_sha2_password\0";
        List<String> script =
                Stream.concat(Stream.of(greeting), Stream.of(replies)).toList();
        ByteArrayOutputStream server = new ByteArrayOutputStream();
        for (int i = 0; i < script.size(); i++) {
            byte[] payload = script.get(i).getBytes(ISO_8859_1);
            server.write(new byte[] {(byte) payload.length, (byte) (payload.length >> 8), 0, (byte) (2 * i)});
            server.write(payload);
        }
        PacketChannel channel = channel(server.toByteArray());
        new Authenticator(new GreetingPacket(channel.read()), channel, null, "user", PASSWORD).authenticate();
    }

    private static byte[] framed(List<byte[]> payloads) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Packets packets = new Packets(InputStream.nullInputStream(), bytes);
        for (byte[] payload : payloads) {
            packets.write(payload);
        }
        return bytes.toByteArray();
    }

    private PacketChannel channel(byte[] received) throws IOException {
        return new PacketChannel(new Socket() {
            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(received);
            }

            @Override
            public OutputStream getOutputStream() {
                return sent;
            }
        });
    }
}
