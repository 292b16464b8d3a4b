package dev.tailrace.source.core.flavour;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.position.FilePosition;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** COM_BINLOG_DUMP, which both flavours take. */
public final class OffsetDump {
    private static final byte COMMAND = 0x12;

    private OffsetDump() {}

    public static byte[] command(FilePosition position, int flags, long serverId) {
        byte[] file = position.file().getBytes(UTF_8);
        return ByteBuffer.allocate(1 + Integer.BYTES + Short.BYTES + Integer.BYTES + file.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(COMMAND)
                .putInt((int) position.offset())
                .putShort((short) flags)
                .putInt((int) serverId)
                .put(file)
                .array();
    }
}
