package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.json.debezium.Shape;
import dev.tailrace.json.debezium.Target;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes messages as Kafka Connect's JSON converter does, with or without their schemas. */
final class ConnectJson implements Target<ConnectJson.Node> {
    private static final int MAX_SHARED_STRUCTS = 256;
    private static final Fragment NULL = new Fragment("null");
    private static final Fragment NO_KEY = new Fragment(",");
    private static final Base64.Encoder BASE64 = Base64.getEncoder();

    private final JsonOutput out;
    private final boolean schemaBlock;
    private final Consumer<byte[]> heads;

    private final UnscaledBytes unscaledBytes = new UnscaledBytes();
    private final byte[] unscaledBase64 = new byte[40];

    /** Structs that share their list of fields share a node: before and after, and the source of every table. */
    private final IdentityHashMap<List<Shape.Field>, Node> structs = new IdentityHashMap<>();

    private final Deque<Node> outer = new ArrayDeque<>();
    private Node node = new Node(List.of(), false);
    private byte separator;

    /** A struct or an array within a message, with its keys encoded. */
    final class Node {
        final boolean array;
        final String[] names;
        final Fragment[] keys;
        final Node[] children;
        final Constants[] constants;

        /** Of a whole message, what comes before its value. */
        byte[] head = {};

        /** An array has one field, which stands for each of its items. */
        Node(List<Shape.Field> fields, boolean array) {
            this.array = array;
            names = new String[fields.size()];
            keys = new Fragment[names.length];
            children = new Node[names.length];
            constants = new Constants[names.length];
            for (int i = 0; i < names.length; i++) {
                Shape shape = fields.get(i).shape();
                names[i] = fields.get(i).name();
                keys[i] = array ? NO_KEY : Fragment.shared("," + JsonText.quote(names[i]) + ":");
                if (shape.type() == Shape.Type.STRUCT) {
                    children[i] = struct(shape.fields());
                } else if (shape.type() == Shape.Type.ARRAY) {
                    children[i] = new Node(
                            List.of(new Shape.Field("", shape.elements().get(0))), true);
                }
            }
        }

        int place(int field) {
            return array ? 0 : field;
        }
    }

    ConnectJson(JsonOutput out, boolean schemaBlock) {
        this(out, schemaBlock, out::raw);
    }

    /** @param heads takes what comes before each message's payload, which is the same array for all of one schema */
    ConnectJson(JsonOutput out, boolean schemaBlock, Consumer<byte[]> heads) {
        this.heads = heads;
        this.out = out;
        this.schemaBlock = schemaBlock;
    }

    @Override
    public Node prepare(Shape shape) {
        Node message = new Node(shape.fields(), false);
        if (schemaBlock) {
            message.head = ("{\"schema\":" + ConnectSchemas.json(shape) + ",\"payload\":").getBytes(UTF_8);
        }
        return message;
    }

    @Override
    public void begin(Node message) {
        outer.clear();
        heads.accept(message.head);
        enter(message);
    }

    @Override
    public void open(int field) {
        key(field);
        outer.push(node);
        enter(node.children[node.place(field)]);
    }

    private Node struct(List<Shape.Field> fields) {
        Node struct = structs.get(fields);
        if (struct == null) {
            struct = new Node(fields, false);
            // Each table brings lists of its own, which are never asked for again.
            if (structs.size() == MAX_SHARED_STRUCTS) {
                structs.clear();
            }
            structs.put(fields, struct);
        }
        return struct;
    }

    private void enter(Node inner) {
        node = inner;
        separator = (byte) (inner.array ? '[' : '{');
    }

    @Override
    public void close() {
        if (separator != ',') {
            out.raw((char) separator);
        }
        out.raw(node.array ? ']' : '}');
        separator = ',';
        if (!outer.isEmpty()) {
            node = outer.pop();
        } else if (schemaBlock) {
            out.raw('}');
        }
    }

    private JsonOutput key(int field) {
        return member(node.keys[node.place(field)]);
    }

    /** The comma that leads the first member becomes the opening bracket. */
    private JsonOutput member(Fragment json) {
        byte[] buffer = out.reserve(json.room());
        int start = out.position();
        out.advanceTo(json.copyTo(buffer, start));
        buffer[start] = separator;
        separator = ',';
        return out;
    }

    @Override
    public void putNull(int field) {
        key(field).raw(NULL);
    }

    @Override
    public void putBoolean(int field, boolean value) {
        key(field).raw(value ? "true" : "false");
    }

    @Override
    public void putInteger(int field, long value) {
        key(field).number(value);
    }

    @Override
    public void putFloat(int field, float value) {
        key(field).number(value);
    }

    @Override
    public void putDouble(int field, double value) {
        key(field).number(value);
    }

    @Override
    public void putDecimal(int field, long unscaled, int scale) {
        putUnscaled(field, unscaledBytes.of(unscaled));
    }

    @Override
    public void putWideDecimal(int field, byte[] ascii, int offset, int length) {
        putUnscaled(field, unscaledBytes.of(ascii, offset, length));
    }

    private void putUnscaled(int field, byte[] bytes) {
        key(field).string(unscaledBase64, 0, BASE64.encode(bytes, unscaledBase64));
    }

    @Override
    public void putDecimalText(int field, long unscaled, int scale) {
        key(field).decimal(unscaled, scale);
    }

    @Override
    public void putText(int field, String text) {
        key(field).string(text);
    }

    @Override
    public void putText(int field, byte[] utf8, int offset, int length) {
        key(field).string(utf8, offset, length);
    }

    @Override
    public void putConstant(int field, String text) {
        if (node.constants[field] == null) {
            node.constants[field] = new Constants(node.names[field]);
        }
        member(node.constants[field].memberWith(text));
    }

    @Override
    public void putBytes(int field, byte[] bytes, int offset, int length) {
        key(field).base64(bytes, offset, length);
    }

    @Override
    public boolean putOutlier(int field, @Nullable Object value) {
        if (schemaBlock) {
            return false;
        }
        if (value instanceof String text) {
            putText(field, text);
        } else if (value != null) {
            key(field).raw(value.toString());
        }
        return true;
    }
}
