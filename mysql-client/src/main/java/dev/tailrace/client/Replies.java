package dev.tailrace.client;

import dev.tailrace.domain.bytes.ByteReader;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The server's answers to a text command. */
final class Replies {
    static final byte OK = 0;
    private static final byte END = (byte) 0xFE;
    private static final byte NULL = (byte) 0xFB;

    private Replies() {}

    /** A row can start with the same byte, but then an eight-byte length follows. */
    static boolean isEnd(byte[] payload) {
        return payload[0] == END && payload.length < 9;
    }

    /** Reads a whole answer, and hands over each row as the server sent it. */
    static void readRows(Wire wire, Consumer<byte[]> definitions, Consumer<ByteReader> rows) throws IOException {
        byte[] first = wire.reply();
        if (first[0] == OK) {
            return;
        }
        for (long columns = new ByteReader(first).packed(); columns > 0; columns--) {
            definitions.accept(wire.reply());
        }
        if (!isEnd(wire.reply())) {
            throw new ProtocolException("it sent more columns than it announced");
        }
        for (byte[] row = wire.reply(); !isEnd(row); row = wire.reply()) {
            rows.accept(new ByteReader(row));
        }
    }

    /** The name follows the catalogue, the database, and the table's alias and name. */
    static String columnName(byte[] definition) {
        ByteReader fields = new ByteReader(definition);
        for (int i = 0; i < 4; i++) {
            fields.skip(fields.packed());
        }
        return fields.utf8(fields.packed());
    }

    static List<@Nullable String> texts(ByteReader row) {
        List<@Nullable String> values = new ArrayList<>();
        while (row.hasRemaining()) {
            if (row.array()[row.position()] == NULL) {
                row.skip(1);
                values.add(null);
            } else {
                values.add(row.utf8(row.packed()));
            }
        }
        return values;
    }
}
