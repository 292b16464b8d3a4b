package dev.tailrace.client;

import com.github.shyiko.mysql.binlog.network.protocol.ColumnDefinitionPacket;
import com.github.shyiko.mysql.binlog.network.protocol.ResultSetRowPacket;
import dev.tailrace.domain.bytes.ByteReader;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The server's answers to a text command. */
final class Replies {
    static final byte OK = 0;
    private static final byte END = (byte) 0xFE;

    private Replies() {}

    /** A row can start with the same byte, but then an eight-byte length follows. */
    static boolean isEnd(byte[] payload) {
        return payload[0] == END && payload.length < 9;
    }

    /** Reads a whole answer, adds the names of its columns to the list, and returns its rows. */
    static List<List<@Nullable String>> readRows(Wire wire, List<String> columnNames) throws IOException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        byte[] first = wire.reply();
        if (first[0] == OK) {
            return rows;
        }
        for (long columns = new ByteReader(first).packed(); columns > 0; columns--) {
            columnNames.add(new ColumnDefinitionPacket(wire.reply()).getName());
        }
        if (!isEnd(wire.reply())) {
            throw new ProtocolException("it sent more columns than it announced");
        }
        for (byte[] row = wire.reply(); !isEnd(row); row = wire.reply()) {
            rows.add(Arrays.asList(new ResultSetRowPacket(row).getValues()));
        }
        return rows;
    }
}
