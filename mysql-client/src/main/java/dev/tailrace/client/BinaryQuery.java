package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.bytes.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * Only a prepared statement is answered in the binary protocol, so this prepares one, runs it once and drops it. The
 * connector has no prepared statements.
 */
final class BinaryQuery {
    private static final byte COM_STMT_PREPARE = 0x16;
    private static final byte COM_STMT_EXECUTE = 0x17;
    private static final byte COM_STMT_CLOSE = 0x19;
    private static final int BUFFER_SIZE = 256 << 10;

    /** A column's description ends in its type, two bytes of flags, its scale and two of filler. */
    private static final int TYPE_FROM_END = 6;

    private BinaryQuery() {}

    /** Returns false if the rest of the rows were refused. */
    static boolean run(Wire wire, String select, BinaryRows rows) throws IOException {
        Packets packets = wire.packets();
        if (packets.buffer().length < BUFFER_SIZE) {
            packets.growBuffer(BUFFER_SIZE);
        }
        byte[] text = select.getBytes(UTF_8);
        packets.command(command(COM_STMT_PREPARE, text.length).put(text).array());
        int statement = LittleEndian.int32(wire.reply(), 1);
        readTypes(wire);

        packets.command(command(COM_STMT_EXECUTE, 9)
                .putInt(statement)
                .put((byte) 0) // no cursor
                .putInt(1) // once
                .array());
        wire.reply(); // the number of columns
        rows.onColumns(readTypes(wire));
        for (byte[] row = wire.reply(); !Replies.isEnd(row); row = wire.reply()) {
            if (!rows.onRow(row)) {
                wire.close();
                return false;
            }
        }
        packets.command(command(COM_STMT_CLOSE, 4).putInt(statement).array());
        return true;
    }

    private static int[] readTypes(Wire wire) throws IOException {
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
