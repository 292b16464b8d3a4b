package dev.tailrace.it.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** When a link ends in the client's direction first, the server gets to complain of it. That is no refusal. */
class CutLoginIT {
    private static final int STEP = 13;

    @OnServers(ServerKind.MARIADB)
    void aLoginThatIsCutAnywhereMayBeTriedAgain(Server server) throws IOException {
        List<String> failures = new ArrayList<>();
        for (int bytes = 0; ; bytes += STEP) {
            try (ServerSocket relay = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                int allowed = bytes;
                inBackground(() -> relayCutting(relay, server, allowed));
                Links.open(relay.getLocalPort(), Links.ROOT, Links.verified()).close();
                break;
            } catch (TransientException e) {
                failures.add(e.getMessage());
            }
        }
        assertThat(failures).hasSizeGreaterThan(20);
    }

    private static void relayCutting(ServerSocket relay, Server server, int bytes) throws IOException {
        try (Socket client = relay.accept();
                Socket upstream = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            inBackground(() -> {
                for (int i = 0, next;
                        i < bytes && (next = client.getInputStream().read()) >= 0;
                        i++) {
                    upstream.getOutputStream().write(next);
                }
                upstream.shutdownOutput();
            });
            upstream.getInputStream().transferTo(client.getOutputStream());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A closed socket is how each of these ends.
    private static void inBackground(Unchecked.Action work) {
        CompletableFuture.runAsync(() -> Unchecked.run(work), task -> new Thread(task).start());
    }
}
