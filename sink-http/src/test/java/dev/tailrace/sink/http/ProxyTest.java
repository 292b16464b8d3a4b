package dev.tailrace.sink.http;

import static dev.tailrace.contract.ChangeSinkContract.deliver;
import static dev.tailrace.sink.http.RequestsTest.inserts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.ChangeSink;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The receiver stands in for a proxy that forwards plain requests. Tunnels are tested with TLS, in HttpTlsIT. */
class ProxyTest {
    @AutoClose
    final Receiver proxy = new Receiver();

    @ParameterizedTest
    @ValueSource(strings = {"http://", ""})
    void aPlainRequestGoesToTheProxyWithItsWholeUrlAndBothLogins(String scheme) {
        String address = proxy.url().replaceFirst(".*@([^/]*).*", "$1");
        ChangeSink sink =
                proxy.sink(Map.of("url", "http://me:a@127.0.0.1:1/in?x=%20", "proxy", scheme + "you:b%40@" + address));

        deliver(sink, inserts(1));

        Receiver.Request request = proxy.requests.get(0);
        assertThat(List.of(
                        request.target(),
                        request.header("Host"),
                        request.header("Authorization"),
                        request.header("Proxy-Authorization")))
                .containsExactly("http://127.0.0.1:1/in?x=%20", "127.0.0.1:1", "Basic bWU6YQ==", "Basic eW91OmJA");

        proxy.answerInTurn(407);
        assertThatThrownBy(() -> deliver(sink, inserts(1)))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContainingAll("through the proxy http://" + address, "credentials in proxy")
                .hasMessageNotContaining("you:");
    }

    @Test
    void anEmptyValueMeansNoProxy() {
        deliver(proxy.sink(Map.of("proxy", "")), inserts(1));

        assertThat(proxy.requests.get(0).target()).startsWith("/");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://u:hunter2@127.0.0.1",
                "socks5://127.0.0.1:1",
                "http://127.0.0.1:1#hunter2@127.0.0.1",
                "http://127.0.0.1/hunter2.pac",
                "a b"
            })
    void otherKindsAreRefusedUnquoted(String value) {
        assertThatThrownBy(() -> proxy.sink(Map.of("proxy", value)))
                .hasMessageContaining("plain HTTP proxy")
                .hasMessageNotContaining("hunter2");
    }
}
