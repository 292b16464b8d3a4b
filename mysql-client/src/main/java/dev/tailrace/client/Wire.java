package dev.tailrace.client;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.tls.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import javax.net.ssl.SSLSocket;

/** The socket under a connection, and what its failures mean. */
final class Wire {
    private final ServerSettings server;
    private final ReadAheadSocket socket = new ReadAheadSocket();
    private Socket outer = socket;
    private Packets packets = new Packets(InputStream.nullInputStream(), OutputStream.nullOutputStream());
    private Duration timeout;
    private boolean established;
    private boolean certificateNeedsProof;

    Wire(ServerSettings server) {
        this.server = server;
        timeout = server.connectTimeout();
    }

    void connect() throws IOException {
        socket.setTcpNoDelay(true);
        socket.setKeepAlive(true);
        socket.setSoTimeout(timeoutMillis());
        socket.connect(new InetSocketAddress(server.host(), server.port()), timeoutMillis());
        packets = new Packets(socket.getInputStream(), socket.getOutputStream());
    }

    void startTls() throws IOException {
        socket.readAhead();
        SSLSocket secure = new Tls(server).wrapForLogin(socket, () -> certificateNeedsProof = true);
        outer = secure;
        secure.startHandshake();
        packets = packets.over(outer.getInputStream(), outer.getOutputStream());
    }

    boolean isSecure() {
        return outer != socket;
    }

    /** Whether TLS has let pass a certificate that MariaDB seems to have made up. */
    boolean certificateNeedsProof() {
        return certificateNeedsProof;
    }

    /** What the server has presented, once TLS is on. */
    X509Certificate certificate() throws IOException {
        return (X509Certificate) ((SSLSocket) outer).getSession().getPeerCertificates()[0];
    }

    /** The login is over, so the read timeout takes the place of the connect timeout. */
    void establish() throws IOException {
        established = true;
        setTimeout(server.readTimeout());
    }

    void setTimeout(Duration limit) throws IOException {
        timeout = limit;
        socket.setSoTimeout(timeoutMillis());
    }

    private int timeoutMillis() {
        return (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
    }

    Packets packets() {
        return packets;
    }

    /** The next payload, unless it is the server's error. */
    byte[] reply() throws IOException {
        return checked(packets.read());
    }

    byte[] checked(byte[] payload) throws IOException {
        if (payload.length == 0) {
            throw new ProtocolException("it sent an empty packet");
        }
        if (payload[0] == ServerErrors.MARKER) {
            throw ServerErrors.toException(payload, server, !established);
        }
        return payload;
    }

    /** TLS counts only what it has decrypted, so the socket below is asked too. */
    boolean hasUnreadBytes() throws IOException {
        return (isSecure() && outer.getInputStream().available() > 0)
                || socket.getInputStream().available() > 0;
    }

    TailraceException failure(IOException cause) {
        // Under TLS 1.3, the server's verdict on our certificate arrives after the handshake.
        boolean negotiatingTls = isSecure() && !established;
        if (negotiatingTls) {
            TailraceException refusal = TlsRefusals.explain(cause, server);
            if (refusal != null) {
                return refusal;
            }
        }
        String reason = cause.getMessage();
        if (cause instanceof SocketTimeoutException) {
            reason = "no answer within " + timeout.toMillis() + " ms";
        } else if (cause instanceof UnknownHostException) {
            reason = "the host name is unknown";
        } else if (negotiatingTls && server.tls().certificate() != null) {
            reason += ", which can mean that the server does not trust the client certificate";
        }
        String what = established ? "Lost the link to " : "Cannot connect to ";
        return new TransientException(what + server.address() + ": " + reason + ".", cause);
    }

    /** Closes the socket below TLS, because closing TLS itself can wait for the peer. */
    void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
