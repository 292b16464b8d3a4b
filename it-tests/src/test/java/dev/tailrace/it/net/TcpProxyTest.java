package dev.tailrace.it.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TcpProxyTest {
    @AutoClose
    final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getByName(Ports.HOST));

    @AutoClose
    final TcpProxy proxy = new TcpProxy(listener.getLocalPort());

    @AutoClose
    final Socket client = new Socket(Ports.HOST, proxy.port());

    @AutoClose
    final Socket server = listener.accept();

    TcpProxyTest() throws IOException {}

    @Test
    void aCutClosesBothEnds() throws IOException {
        client.getOutputStream().write(7);
        assertThat(server.getInputStream().read()).isEqualTo(7);

        proxy.cut();

        assertThat(client.getInputStream().read()).isEqualTo(-1);
        assertThat(server.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void aPlannedCutLetsExactlyThatManyBytesThrough() throws IOException {
        proxy.cutAfter(3);

        server.getOutputStream().write(new byte[] {1, 2, 3, 4, 5});

        assertThat(client.getInputStream().readAllBytes()).containsExactly(1, 2, 3);
    }

    @Test
    void aFrozenLinkIsSilentAndLosesNothing() throws IOException {
        proxy.freeze();
        server.getOutputStream().write(7);
        server.close();

        client.setSoTimeout(200);
        assertThatThrownBy(() -> client.getInputStream().read()).isInstanceOf(SocketTimeoutException.class);

        proxy.thaw();
        client.setSoTimeout(0);
        assertThat(client.getInputStream().readAllBytes()).containsExactly(7);
    }
}
