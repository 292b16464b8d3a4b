package dev.tailrace.sink.tarantool.tuple;

import java.io.IOException;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;

/** A batch's changes, each a call of one of the Lua program's {@code changes}. */
final class ChangeList {
    private final MessageBufferPacker packer = MessagePack.newDefaultBufferPacker();
    private int count;

    /** Begins a change of the table with this mapping. The caller packs that many arguments. */
    MessagePacker add(String kind, int mapping, int arguments) throws IOException {
        count++;
        return packer.packArrayHeader(2 + arguments).packString(kind).packInt(mapping);
    }

    void packInto(MessagePacker out) throws IOException {
        out.packArrayHeader(count).addPayload(packer.toByteArray());
    }
}
