package dev.tailrace.sink.tarantool.mapping;

import dev.tailrace.sink.tarantool.link.Packing;
import java.io.IOException;
import org.msgpack.core.MessagePacker;

/** A space as the user names it. Digits alone are an id. */
public record SpaceName(String text) implements Packing {
    @Override
    public void packInto(MessagePacker packer) throws IOException {
        if (text.matches("[0-9]{1,10}")) {
            packer.packLong(Long.parseLong(text));
        } else {
            packer.packString(text);
        }
    }
}
