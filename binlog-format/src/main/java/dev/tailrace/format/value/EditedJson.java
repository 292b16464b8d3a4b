package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.ByteReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A container that an edit reaches into. Its other children stay as views of their stored bytes. */
final class EditedJson implements JsonNode {
    private final boolean object;
    private final List<ByteReader> keys = new ArrayList<>();
    private final List<JsonNode> children = new ArrayList<>();

    private EditedJson(JsonNode stored) {
        object = stored.isObject();
        for (int i = 0; i < stored.size(); i++) {
            if (object) {
                keys.add(stored.key(i));
            }
            children.add(stored.child(i));
        }
    }

    static EditedJson open(JsonNode container) {
        return container instanceof EditedJson edited ? edited : new EditedJson(container);
    }

    /** The member's index, or minus one less than the index it would have. */
    int find(ByteReader key) {
        return Collections.binarySearch(keys, key, EditedJson::compareKeys);
    }

    void replace(int index, JsonNode child) {
        children.set(index, child);
    }

    void insert(int index, @Nullable ByteReader key, JsonNode child) {
        if (key != null) {
            keys.add(index, key);
        }
        children.add(index, child);
    }

    void remove(int index) {
        if (object) {
            keys.remove(index);
        }
        children.remove(index);
    }

    @Override
    public boolean isObject() {
        return object;
    }

    @Override
    public boolean isArray() {
        return !object;
    }

    @Override
    public int size() {
        return children.size();
    }

    @Override
    public ByteReader key(int index) {
        return keys.get(index);
    }

    @Override
    public JsonNode child(int index) {
        return children.get(index);
    }

    private static int compareKeys(ByteReader a, ByteReader b) {
        int length = a.remaining();
        return length != b.remaining()
                ? Integer.compare(length, b.remaining())
                : Arrays.compareUnsigned(
                        a.array(), a.position(), a.position() + length, b.array(), b.position(), b.position() + length);
    }
}
