package dev.tailrace.sink.sql.postgres;

import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.tls.Tls;
import java.io.IOException;
import java.net.Socket;
import org.postgresql.ssl.WrappedFactory;

/** Gives the driver the same TLS as a source has. The driver makes it by name, on the thread that connects. */
public final class PostgresTls extends WrappedFactory {
    static final ThreadLocal<ServerSettings> SERVER = new ThreadLocal<>();

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        return new Tls(SERVER.get()).wrap(plain);
    }
}
