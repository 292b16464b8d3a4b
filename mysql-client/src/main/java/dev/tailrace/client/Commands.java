package dev.tailrace.client;

import com.github.shyiko.mysql.binlog.network.protocol.command.Command;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Turns the connector's dump commands into what {@link Connection#dump} takes. */
public final class Commands {
    private Commands() {}

    public static byte[] bytesOf(Command command) {
        try {
            return command.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException("A dump command is written to memory, which cannot fail.", e);
        }
    }
}
