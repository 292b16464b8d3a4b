package dev.tailrace.schema.state;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Key;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a stored state. Enums are stored by name, so their order is free to change. */
final class StateFormat {
    private static final int VERSION = 1;

    private StateFormat() {}

    private interface Writer {
        void writeTo(DataOutputStream out) throws IOException;
    }

    static byte[] write(DatabaseState state) {
        return versioned(out -> {
            out.writeUTF(state.charset());
            out.writeBoolean(state.listed());
        });
    }

    static DatabaseState readDatabase(byte[] bytes) throws IOException {
        DataInputStream in = open(bytes);
        return new DatabaseState(in.readUTF(), in.readBoolean());
    }

    static byte[] write(TableState state) {
        return versioned(out -> {
            DeclaredTable table = state.definition();
            out.writeBoolean(table != null);
            if (table != null) {
                writeDefinition(table, out);
            }
            out.writeUTF(state.unknownReason());
            out.writeBoolean(state.writesThrough());
            out.writeBoolean(state.shadowed());
        });
    }

    static TableState readTable(byte[] bytes) throws IOException {
        DataInputStream in = open(bytes);
        DeclaredTable table = in.readBoolean() ? readDefinition(in) : null;
        return new TableState(table, in.readUTF(), in.readBoolean(), in.readBoolean());
    }

    private static void writeDefinition(DeclaredTable table, DataOutputStream out) throws IOException {
        out.writeShort(table.columns().size());
        for (ColumnDefinition column : table.columns()) {
            out.writeUTF(column.name());
            writeType(column.type(), out);
            out.writeBoolean(column.nullable());
            out.writeUTF(column.role().name());
        }
        out.writeInt(table.keys().size());
        for (Key key : table.keys()) {
            writeKey(key, out);
        }
        out.writeUTF(table.charset());
        out.writeUTF(table.engine());
        out.writeBoolean(table.versioned());
        out.writeBoolean(table.invisibleRowId());
    }

    private static DeclaredTable readDefinition(DataInputStream in) throws IOException {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            columns.add(new ColumnDefinition(in.readUTF(), readType(in), in.readBoolean(), Role.valueOf(in.readUTF())));
        }
        List<Key> keys = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            keys.add(readKey(in));
        }
        return new DeclaredTable(columns, keys, in.readUTF(), in.readUTF(), in.readBoolean(), in.readBoolean());
    }

    private static void writeType(DataType type, DataOutputStream out) throws IOException {
        out.writeUTF(type.name().name());
        out.writeInt(type.length());
        out.writeByte(type.scale());
        out.writeBoolean(type.unsigned());
        out.writeUTF(type.charset());
        out.writeShort(type.labels().size());
        for (String label : type.labels()) {
            out.writeUTF(label);
        }
    }

    private static DataType readType(DataInputStream in) throws IOException {
        TypeName name = TypeName.valueOf(in.readUTF());
        return new DataType(name, in.readInt(), in.readUnsignedByte(), in.readBoolean(), in.readUTF(), readLabels(in));
    }

    private static List<String> readLabels(DataInputStream in) throws IOException {
        List<String> labels = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            labels.add(in.readUTF());
        }
        return labels;
    }

    private static void writeKey(Key key, DataOutputStream out) throws IOException {
        out.writeUTF(key.name());
        out.writeShort(key.parts().size());
        for (Key.Part part : key.parts()) {
            out.writeUTF(part.column());
            out.writeInt(part.prefix());
        }
        out.writeBoolean(key.unique());
        out.writeBoolean(key.hash());
        out.writeShort(key.expressions());
    }

    private static Key readKey(DataInputStream in) throws IOException {
        String name = in.readUTF();
        List<Key.Part> parts = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            parts.add(new Key.Part(in.readUTF(), in.readInt()));
        }
        return new Key(name, parts, in.readBoolean(), in.readBoolean(), in.readUnsignedShort());
    }

    private static byte[] versioned(Writer writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        bytes.write(VERSION);
        try {
            writer.writeTo(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static DataInputStream open(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        if (in.readUnsignedByte() != VERSION) {
            throw new IOException("Unknown format version");
        }
        return in;
    }
}
