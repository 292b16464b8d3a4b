package dev.tailrace.sink.tarantool.mapping;

import dev.tailrace.sink.tarantool.link.Packing;
import java.io.IOException;
import org.msgpack.core.MessagePacker;

/** A space as the user names it. Digits alone are an id. */
public record SpaceName(String text) implements Packing {
    /** Only Tarantool knows whether a name and an id are one space. */
    boolean mayBe(SpaceName other) {
        if (isId() != other.isId()) {
            return true;
        }
        return isId() ? Long.parseLong(text) == Long.parseLong(other.text) : text.equals(other.text);
    }

    private boolean isId() {
        return text.matches("[0-9]{1,10}");
    }

    @Override
    public void packInto(MessagePacker packer) throws IOException {
        if (isId()) {
            packer.packLong(Long.parseLong(text));
        } else {
            packer.packString(text);
        }
    }
}
