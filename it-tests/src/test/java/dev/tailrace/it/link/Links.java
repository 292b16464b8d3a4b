package dev.tailrace.it.link;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.client.Connection;
import dev.tailrace.client.SocketConnection;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.support.Await;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Opens the product's own connections, in this JVM. */
final class Links {
    static final Login ROOT = new Login("root", "");

    private Links() {}

    static TlsSettings verified() {
        return trusting(TlsSettings.Mode.VERIFY_IDENTITY, Authority.shared().certificate());
    }

    static TlsSettings trusting(TlsSettings.Mode mode, Path authority) {
        return new TlsSettings(mode, authority, null, null, null, List.of(), List.of());
    }

    static Connection open(int port, Login login, TlsSettings tls) {
        Connection connection = new SocketConnection(
                new ServerSettings(Ports.HOST, port, login, tls, 1, Await.LIMIT, Await.LIMIT, Await.LIMIT));
        try {
            connection.open();
            return connection;
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** A refusal is final, and names its remedy. */
    static AbstractThrowableAssert<?, ?> assertRefused(ThrowingCallable attempt, String remedy) {
        return assertThatThrownBy(attempt)
                .isInstanceOf(TailraceException.class)
                .isNotInstanceOf(TransientException.class)
                .hasMessageContaining(remedy);
    }
}
