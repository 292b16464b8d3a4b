package dev.tailrace.sink.http;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.util.Timeout;

/** HttpCore's bare connection, which can also tell whether the receiver has sent more than it was asked for. */
final class SurplusAwareConnection extends DefaultBHttpClientConnection {
    private static final Http1Config PROTOCOL = Http1Config.custom()
            .setBufferSize(64 << 10)
            .setChunkSizeHint(32 << 10)
            .setMaxLineLength(64 << 10)
            .setMaxHeaderCount(200)
            .build();
    private static final int HIGHEST_STATUS = 999;
    private static final Timeout LONGEST_GOODBYE = Timeout.ofSeconds(1);

    private final Socket tcp;
    private final Socket outer;
    private boolean peeking;

    /** @param outer the TLS socket over {@code tcp}, or else the same */
    SurplusAwareConnection(Socket tcp, Socket outer) throws IOException {
        super(PROTOCOL);
        this.tcp = tcp;
        this.outer = outer;
        bind(new SocketHolder(outer) {
            @Override
            protected InputStream getInputStream(Socket socket) throws IOException {
                return new PeekableInput(socket.getInputStream());
            }
        });
    }

    /** The next answer that is not an interim one. No failure quotes it, since it may repeat a row. */
    ClassicHttpResponse receiveAnswer() throws IOException, HttpException {
        try {
            ClassicHttpResponse response = receiveResponseHeader();
            while (response.getCode() / 100 == 1) {
                response = receiveResponseHeader();
            }
            if (response.getCode() > HIGHEST_STATUS) {
                throw new HttpException();
            }
            return response;
        } catch (IllegalArgumentException e) {
            throw new HttpException();
        }
    }

    /** Whether bytes have come that no request awaits. It does not wait for any. */
    boolean hasSurplus() {
        peeking = true;
        try {
            return isDataAvailable(Timeout.ONE_MILLISECOND) && !readsAsGoodbye();
        } catch (IOException e) {
            return false;
        } finally {
            peeking = false;
        }
    }

    /** Says that no more requests will come, and tells whether the receiver sends anything before it hangs up. */
    boolean endsWithSurplus() {
        try {
            outer.shutdownOutput();
            return isDataAvailable(LONGEST_GOODBYE);
        } catch (IOException e) {
            return hasSurplus();
        }
    }

    /** Some servers answer 408 unasked as they hang up on an idle connection. Either way, this one is used up. */
    private boolean readsAsGoodbye() {
        try (tcp) {
            peeking = false;
            setSocketTimeout(Timeout.ONE_MILLISECOND);
            return receiveResponseHeader().getCode() == HttpStatus.SC_REQUEST_TIMEOUT;
        } catch (IOException | HttpException | IllegalArgumentException e) {
            return false;
        }
    }

    /** HttpCore looks for data with a read, which would take a millisecond when there is none. */
    private final class PeekableInput extends FilterInputStream {
        PeekableInput(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            // TLS counts only what it has decrypted.
            return peeking && in.available() == 0 && tcp.getInputStream().available() == 0
                    ? 0
                    : in.read(bytes, offset, length);
        }
    }
}
