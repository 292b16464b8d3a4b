package dev.tailrace.it.engine;

import static dev.tailrace.contract.ChangeSinkContract.deliver;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Authority.Identity;
import dev.tailrace.it.support.Background;
import dev.tailrace.it.support.Unchecked;
import dev.tailrace.sink.http.HttpSinkProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The HTTP sink against a receiver that demands a client certificate, and hangs up after each request. */
class HttpTlsIT {
    private static final Identity HOOK = Authority.shared().issue("hook", "IP:" + Ports.HOST);
    private static final Identity CLIENT = Authority.shared().issue("client", "DNS:client.invalid");

    private final Items items = new Items();
    private final List<String> clients = new CopyOnWriteArrayList<>();
    private SSLServerSocket server;

    @BeforeEach
    void listen() throws Exception {
        server = (SSLServerSocket)
                Receiver.tls(HOOK).getServerSocketFactory().createServerSocket(0, 0, InetAddress.getByName(Ports.HOST));
        server.setNeedClientAuth(true);
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @Test
    void theClientCertificateIsPresentedAndARenewedOneNeedsNoRestart(@TempDir Path folder) throws IOException {
        Path certificate = Files.copy(CLIENT.certificate(), folder.resolve("certificate.pem"));
        Path key = Files.copy(CLIENT.key(), folder.resolve("key.pem"));
        Identity renewed = Authority.shared().issue("renewed", "DNS:client.invalid");
        serve("TLSv1.3");
        try (ChangeSink sink = sink(Map.of("certificate", certificate, "key", key))) {
            deliver(sink, MemoryBatch.of(items.insert(1, "one")));

            Batch batch = MemoryBatch.of(items.insert(2, "two"));
            Files.copy(renewed.certificate(), certificate, REPLACE_EXISTING);
            assertThatThrownBy(() -> deliver(sink, batch))
                    .isInstanceOf(TransientException.class)
                    .hasMessageContaining("is not the key of the certificate");
            Files.copy(renewed.key(), key, REPLACE_EXISTING);
            deliver(sink, batch);
        }
        assertThat(clients).containsExactly("CN=client", "CN=renewed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void aMissingClientCertificateIsNamedAsTheCause(String version) {
        serve(version);
        try (ChangeSink sink = sink(Map.of())) {
            assertThatThrownBy(() -> deliver(sink, MemoryBatch.of(items.insert(1, "one"))))
                    .hasMessageContaining("wants a client certificate");
        }
        assertThat(clients).isEmpty();
    }

    @Test
    void a413IsHeardEvenIfTheReceiverHangsUpWithoutReadingTheBody() {
        serve("TLSv1.3");
        try (ChangeSink sink = sink(Map.of("certificate", CLIENT.certificate(), "key", CLIENT.key()))) {
            assertThatThrownBy(() -> deliver(sink, MemoryBatch.of(items.insert(1, "x".repeat(16 << 20)))))
                    .hasMessageContaining("answered 413");
        }
    }

    @Test
    void aProxyCarriesATunnelOnceItTakesTheLoginAndSeesNothingElse() throws IOException {
        serve("TLSv1.3");
        List<String> asked = new CopyOnWriteArrayList<>();
        try (ServerSocket proxy = new ServerSocket(0, 0, InetAddress.getByName(Ports.HOST));
                ChangeSink sink = sink(Map.of(
                        "certificate", CLIENT.certificate(),
                        "key", CLIENT.key(),
                        "proxy", "http://me:hunter2@" + Ports.HOST + ":" + proxy.getLocalPort()))) {
            CompletableFuture<?> proxying = Background.run(() ->
                    List.of(407, 502, 200).forEach(status -> Unchecked.run(() -> tunnel(proxy, status, asked))));

            assertThatThrownBy(sink::check)
                    .isExactlyInstanceOf(TailraceException.class)
                    .hasMessageContainingAll("answered 407", "credentials in proxy")
                    .hasMessageNotContaining("hunter2");
            Batch batch = MemoryBatch.of(items.insert(1, "one"));
            assertThatThrownBy(() -> deliver(sink, batch)).isInstanceOf(TransientException.class);
            deliver(sink, batch);
            proxying.join();
        }

        String address = Ports.HOST + ":" + server.getLocalPort();
        assertThat(asked)
                .containsOnly(
                        "CONNECT " + address + " HTTP/1.1",
                        "Host: " + address,
                        "Proxy-Authorization: Basic bWU6aHVudGVyMg==");
        assertThat(clients).containsExactly("CN=client");
    }

    private void tunnel(ServerSocket proxy, int status, List<String> asked) throws IOException {
        try (Socket client = proxy.accept()) {
            new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .forEach(asked::add);
            client.getOutputStream().write(("HTTP/1.0 " + status + " So\r\n\r\n").getBytes(UTF_8));
            if (status == 200) {
                try (Socket receiver = new Socket(Ports.HOST, server.getLocalPort())) {
                    Background.run(
                            () -> Unchecked.run(() -> client.getInputStream().transferTo(receiver.getOutputStream())));
                    receiver.getInputStream().transferTo(client.getOutputStream());
                } catch (SocketException hungUp) {
                    // Either end may go first.
                }
            }
        }
    }

    private ChangeSink sink(Map<String, ?> identity) {
        Map<String, Object> settings = new HashMap<>(identity);
        settings.put("url", "https://" + Ports.HOST + ":" + server.getLocalPort());
        settings.put("ca", Authority.shared().certificate());
        return (ChangeSink) MapSettings.create(new HttpSinkProvider(), "hook", settings);
    }

    private void serve(String version) {
        server.setEnabledProtocols(new String[] {version});
        new Thread(() -> {
                    while (!server.isClosed()) {
                        try (SSLSocket client = (SSLSocket) server.accept()) {
                            answer(client);
                        } catch (IOException | UncheckedIOException refusedOrStopped) {
                            // The sink's side of it is what is tested.
                        }
                    }
                })
                .start();
    }

    private void answer(SSLSocket client) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        List<String> headers = in.lines().takeWhile(line -> !line.isEmpty()).toList();
        boolean tooLarge = headers.stream().anyMatch(header -> header.matches("Content-Length: \\d{7,}"));
        if (!tooLarge && in.readLine() != null) {
            clients.add(client.getSession().getPeerPrincipal().getName());
        }
        String status = tooLarge ? "413 Too Large" : "200 OK";
        client.getOutputStream().write(("HTTP/1.1 " + status + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
    }
}
