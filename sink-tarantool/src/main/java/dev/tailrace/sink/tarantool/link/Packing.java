package dev.tailrace.sink.tarantool.link;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;

/** Something to write as MessagePack. */
@FunctionalInterface
public interface Packing {
    void packInto(MessagePacker packer) throws IOException;

    default byte[] toBytes() {
        return toBytes(MessagePack.newDefaultBufferPacker());
    }

    /** @param scratch is cleared and used, which saves allocating its buffer */
    default byte[] toBytes(MessageBufferPacker scratch) {
        try {
            scratch.clear();
            packInto(scratch);
            return scratch.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Bytes that Lua is to see as a string. Tarantool 3 would make an object of MessagePack's binary type. */
    static void packLuaString(MessagePacker packer, byte[] bytes) throws IOException {
        packer.packRawStringHeader(bytes.length).writePayload(bytes);
    }
}
