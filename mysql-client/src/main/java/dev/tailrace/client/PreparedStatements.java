package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.bytes.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** A connection's prepared statements, which the connector lacks. Only they carry values in the binary protocol. */
final class PreparedStatements {
    private static final byte COM_STMT_PREPARE = 0x16;
    private static final byte COM_STMT_EXECUTE = 0x17;
    private static final byte COM_STMT_CLOSE = 0x19;
    private static final int BUFFER_SIZE = 256 << 10;

    /** A column's description ends in its type, two bytes of flags, its scale and two of filler. */
    private static final int TYPE_FROM_END = 6;

    /** Each takes some of the server's memory. */
    private static final int MOST_KEPT = 16;

    private final Wire wire;

    /** Their ids, with the one that was used longest ago first. */
    private final Map<String, Integer> kept = new LinkedHashMap<>(MOST_KEPT, 1, true);

    PreparedStatements(Wire wire) {
        this.wire = wire;
    }

    /** Runs a query without parameters once. Returns false if the rest of the rows were refused. */
    boolean select(String select, BinaryRows rows) throws IOException {
        if (wire.packets().buffer().length < BUFFER_SIZE) {
            wire.packets().growBuffer(BUFFER_SIZE);
        }
        int statement = prepare(select);
        execute(statement, new byte[0]);
        rows.onColumns(readTypes());
        for (byte[] row = wire.reply(); !Replies.isEnd(row); row = wire.reply()) {
            if (!rows.onRow(row)) {
                wire.close();
                return false;
            }
        }
        close(statement);
        return true;
    }

    /** Runs a statement that has parameters and gives no rows, and keeps it for the next time. */
    void execute(String sql, byte[] parameters) throws IOException {
        Integer statement = kept.get(sql);
        if (statement == null) {
            if (kept.size() == MOST_KEPT) {
                Iterator<Integer> oldest = kept.values().iterator();
                close(oldest.next());
                oldest.remove();
            }
            statement = prepare(sql);
            kept.put(sql, statement);
        }
        execute(statement, parameters);
    }

    private int prepare(String sql) throws IOException {
        byte[] text = sql.getBytes(UTF_8);
        wire.packets().command(command(COM_STMT_PREPARE, text.length).put(text).array());
        int statement = LittleEndian.int32(wire.reply(), 1);
        readTypes(); // of its parameters, or of its columns
        return statement;
    }

    private void execute(int statement, byte[] parameters) throws IOException {
        wire.packets()
                .command(command(COM_STMT_EXECUTE, 9 + parameters.length)
                        .putInt(statement)
                        .put((byte) 0) // no cursor
                        .putInt(1) // once
                        .put(parameters)
                        .array());
        wire.reply(); // OK, or the number of columns
    }

    private void close(int statement) throws IOException {
        wire.packets().command(command(COM_STMT_CLOSE, 4).putInt(statement).array());
    }

    private int[] readTypes() throws IOException {
        IntStream.Builder types = IntStream.builder();
        for (byte[] column = wire.reply(); !Replies.isEnd(column); column = wire.reply()) {
            types.add(column[column.length - TYPE_FROM_END] & 0xFF);
        }
        return types.build().toArray();
    }

    private static ByteBuffer command(byte code, int length) {
        return ByteBuffer.allocate(1 + length).order(ByteOrder.LITTLE_ENDIAN).put(code);
    }
}
