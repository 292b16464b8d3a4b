package dev.tailrace.client;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** A socket that can buffer what it receives, for TLS, which would otherwise make two system calls for each record. */
final class ReadAheadSocket extends Socket {
    private @Nullable InputStream buffered;

    ReadAheadSocket() {
        super(Proxy.NO_PROXY);
    }

    void readAhead() throws IOException {
        buffered = new BufferedInputStream(super.getInputStream(), 128 << 10) {
            // The usual answer takes a system call too.
            @Override
            public synchronized int available() throws IOException {
                return count > pos ? count - pos : super.available();
            }
        };
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return buffered == null ? super.getInputStream() : buffered;
    }
}
