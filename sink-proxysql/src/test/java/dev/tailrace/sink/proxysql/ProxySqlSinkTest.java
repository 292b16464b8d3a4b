package dev.tailrace.sink.proxysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProxySqlSinkTest {
    private static final int LIMIT = 2048;

    private final List<Socket> sockets = new ArrayList<>();
    private InetSocketAddress address;

    @AutoClose
    private ProxySqlSink sink;

    @BeforeEach
    void openSink() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) free.getLocalSocketAddress();
        }
        sink = new ProxySqlSink(new FeedSettings("proxy", new ListenAddress(address), Duration.ZERO, false, LIMIT));
        sink.open();
    }

    @AfterEach
    void closeClients() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void thePortIsOpenOnlyWhileThereIsSomethingTrueToSay() throws IOException {
        assertRefuses();
        sink.onAvailable(MariaDbPosition.empty());
        assertRefuses();

        publish(1, 1);
        BufferedReader first = connect();
        assertThat(first.readLine()).isEqualTo("ST=0:1-1");

        sink.onAvailable(MariaDbPosition.parse("7-1-3"));
        assertThat(first.readLine()).isNull();
        BufferedReader second = connect();
        assertThat(second.readLine()).isEqualTo("ST=7:1-3");

        sink.onUnavailable();
        assertThat(second.readLine()).isNull();
        assertRefuses();
    }

    @Test
    void aStalledClientIsDroppedWhileTheOthersGetEverything() throws IOException {
        sink.onAvailable(MariaDbPosition.parse("0-1-1"));
        BufferedReader stalled = connect();
        BufferedReader healthy = connect();
        stalled.readLine();
        healthy.readLine();

        // Each burst is far above the limit, and the first even overflows the socket.
        int last = 1;
        for (int burst : new int[] {50_000, 1000, 1000}) {
            publish(last + 1, last + burst);
            for (int i = 0; i < burst; i++) {
                assertThat(healthy.readLine()).endsWith(Integer.toString(++last));
            }
        }

        assertThat(stalled.lines().count()).isLessThan(50_000);
    }

    @Test
    void aStateLineFarAboveTheLimitDropsNobody() throws IOException {
        UUID uuid = UUID.randomUUID();
        String gaps = IntStream.range(1, 50_000).mapToObj(i -> ":" + 2 * i).collect(Collectors.joining());
        sink.onAvailable(MySqlGtidSet.parse(uuid + gaps));
        BufferedReader client = connect();
        assertThat(client.read()).isEqualTo('S');

        sink.onReadable(List.of(new MySqlGtid(uuid, "", 1)));
        sink.onReadable(List.of(new MySqlGtid(uuid, "", 3)));

        assertThat(client.readLine()).hasSizeGreaterThan(2_000_000).endsWith(":99998-99998");
        assertThat(client.readLine()).startsWith("I1=").endsWith(":1");
        assertThat(client.readLine()).isEqualTo("I2=3");
    }

    @Test
    void aLateClientGetsTheWholeSetAndThenAnUpdateThatNamesItsId() throws IOException {
        sink.onAvailable(MariaDbPosition.parse("0-1-1"));
        publish(9, 9);
        publish(5, 5);

        BufferedReader late = connect();
        assertThat(late.readLine()).isEqualTo("ST=0:1-9");
        publish(10, 10);
        assertThat(late.readLine()).isEqualTo("I1=0:10");
    }

    @Test
    void aClientThatHalfClosesIsHungUpOn() throws IOException {
        sink.onAvailable(MariaDbPosition.parse("0-1-1"));
        BufferedReader client = connect();

        sockets.get(0).shutdownOutput();

        assertThat(client.lines()).containsExactly("ST=0:1-1");
    }

    private void publish(long first, long last) {
        sink.onReadable(LongStream.rangeClosed(first, last)
                .<Gtid>mapToObj(n -> new MariaDbGtid(0, 1, n))
                .toList());
    }

    private void assertRefuses() {
        assertThatThrownBy(this::connect).isInstanceOf(ConnectException.class);
    }

    private BufferedReader connect() throws IOException {
        Socket socket = new Socket();
        sockets.add(socket);
        socket.setReceiveBufferSize(32 * 1024);
        socket.connect(address);
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    }
}
