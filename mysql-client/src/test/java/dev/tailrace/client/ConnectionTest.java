package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.source.TlsSettings.Mode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a scripted server, for what a real one cannot be made to do on cue. */
@Timeout(60)
class ConnectionTest {
    private static final byte[] OK = {0, 0, 0, 2, 0, 0, 0};
    private static final byte[] END = {(byte) 0xFE, 0, 0, 2, 0};
    private static final String PASSWORD = "open-sesame";

    @AutoClose
    final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());

    @AutoClose
    SocketConnection connection;

    @AutoClose
    Socket peer;

    Packets server;

    ConnectionTest() throws IOException {}

    @Test
    void closingUnblocksAWaitForTheGreeting() throws IOException {
        CompletableFuture<Void> opening = open(Mode.DISABLED);

        connection.close();

        assertThatThrownBy(opening::join).hasCauseInstanceOf(TransientException.class);
    }

    @Test
    void closingUnblocksATlsHandshake() throws IOException {
        CompletableFuture<Void> opening = open(Mode.REQUIRED);
        greet();
        assertThat(server.buffer()[server.peek(1)]).as("a TLS handshake record").isEqualTo((byte) 22);

        connection.close();

        assertThatThrownBy(opening::join).hasCauseInstanceOf(TransientException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mysql_clear_password", "sha256_password", "dialog"})
    void withoutTlsNothingIsSentToAServerThatAsksForThePassword(String method) throws IOException {
        CompletableFuture<Void> opening = open(Mode.DISABLED);
        assertThat(new String(greet(), ISO_8859_1)).doesNotContain(PASSWORD);

        server.write(("\u00fe" + method + "\0" + "n".repeat(20) + "\0").getBytes(ISO_8859_1));

        assertThatThrownBy(opening::join)
                .cause()
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContaining(method);
        connection.close();
        assertThat(peer.getInputStream().readAllBytes()).isEmpty();
    }

    @Test
    void anotherKindOfServerIsNamedAsSuch() throws IOException {
        CompletableFuture<Void> opening = open(Mode.DISABLED);

        peer.getOutputStream().write("SSH-2.0-OpenSSH\r\n".getBytes(US_ASCII));

        assertThatThrownBy(opening::join)
                .cause()
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContaining("port");
    }

    @Test
    void tooManyConnectionsMayPass() throws IOException {
        CompletableFuture<Void> opening = open(Mode.DISABLED);

        server.write("\u00ff\u0010\u0004Too many connections".getBytes(ISO_8859_1));

        assertThatThrownBy(opening::join)
                .cause()
                .isInstanceOf(TransientException.class)
                .hasMessageContaining("1040: Too many connections.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eventsAroundTheBufferAndPacketSizesArriveWholeOrAsHeaders(boolean passOver) throws IOException {
        int[] lengths = {
            19, SocketDump.BUFFER_SIZE - 1, SocketDump.BUFFER_SIZE, 0xFF_FFFE, 40, 0xFF_FFFF, 2 * 0xFF_FFFF - 1
        };
        BinlogDump input = dump();
        if (passOver) {
            input.passOverLargeBodies();
        }
        assertThat(input.ready()).isFalse();
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> sendEvents(lengths));

        for (int length : lengths) {
            ByteReader event = input.next();
            int kept = passOver && length >= SocketDump.BUFFER_SIZE ? SocketDump.HEADER_LENGTH : length;
            assertThat(Arrays.mismatch(
                            event.array(),
                            event.position(),
                            event.position() + event.remaining(),
                            packet(length),
                            1,
                            1 + kept))
                    .isEqualTo(-1);
        }
        sending.join();
        assertThat(input.ready()).isTrue();
        assertThat(input.next()).isNull();
    }

    @Test
    void aLinkCutInsideAnEventMayPass() throws IOException {
        BinlogDump input = dump();

        peer.getOutputStream().write(new byte[] {100, 0, 0, 1, 0, 1, 2, 3});
        peer.close();

        assertThatThrownBy(input::next).isInstanceOf(TransientException.class).hasMessageContaining("hung up");
    }

    private void sendEvents(int[] lengths) {
        try {
            for (int length : lengths) {
                server.write(packet(length));
            }
            server.write(END);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] packet(int eventLength) {
        byte[] packet = new byte[1 + eventLength];
        new Random(eventLength).nextBytes(packet);
        return ByteBuffer.wrap(packet)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(0, (byte) 0)
                .putInt(10, eventLength)
                .array();
    }

    private BinlogDump dump() throws IOException {
        CompletableFuture<Void> opening = open(Mode.DISABLED);
        greet();
        server.write(OK);
        awaitCommand();
        server.write(OK);
        awaitCommand();
        server.write(new byte[] {1});
        server.write(("\3def\0\0\0\1v\0\14" + "\0".repeat(12)).getBytes(US_ASCII));
        server.write(END);
        server.write("\u00058.4.2".getBytes(US_ASCII));
        server.write(END);
        opening.join();
        BinlogDump input = connection.dump(new byte[] {0x12});
        awaitCommand();
        return input;
    }

    private void awaitCommand() throws IOException {
        server = new Packets(peer.getInputStream(), peer.getOutputStream());
        server.read();
    }

    private CompletableFuture<Void> open(Mode mode) throws IOException {
        Duration never = Duration.ofDays(1);
        connection = new SocketConnection(new ServerSettings(
                listener.getInetAddress().getHostAddress(),
                listener.getLocalPort(),
                new Login("user", PASSWORD),
                TlsSettings.of(mode),
                1,
                never,
                never,
                never));
        CompletableFuture<Void> opening = CompletableFuture.runAsync(connection::open);
        peer = listener.accept();
        server = new Packets(peer.getInputStream(), peer.getOutputStream());
        return opening;
    }

    /** Offers every capability, and returns the client's answer. */
    private byte[] greet() throws IOException {
        server.write(("\n8.4.2\0" + "\1\0\0\0" + "n".repeat(8) + "\0\u00ff\u00ff-\2\0\u00ff\u00ff\25" + "\0".repeat(10)
                        + "n".repeat(12) + "\0caching_sha2_password\0")
                .getBytes(ISO_8859_1));
        return server.read();
    }
}
