package dev.tailrace.schema.state;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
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
    private static final int DATABASE_VERSION = 1;
    /** Version 1 lacks the details. */
    private static final int TABLE_VERSION = 2;

    private StateFormat() {}

    private interface Writer {
        void writeTo(DataOutputStream out) throws IOException;
    }

    static byte[] write(DatabaseState state) {
        return versioned(DATABASE_VERSION, out -> {
            out.writeUTF(state.charset());
            out.writeBoolean(state.listed());
        });
    }

    static DatabaseState readDatabase(byte[] bytes) throws IOException {
        DataInputStream in = open(bytes, DATABASE_VERSION);
        return new DatabaseState(in.readUTF(), in.readBoolean());
    }

    static byte[] write(TableState state) {
        return versioned(TABLE_VERSION, out -> {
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
        DataInputStream in = open(bytes, TABLE_VERSION);
        DeclaredTable table = in.readBoolean() ? readDefinition(in, bytes[0]) : null;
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
        DetailsFormat.write(table.details(), out);
    }

    private static DeclaredTable readDefinition(DataInputStream in, int version) throws IOException {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            columns.add(new ColumnDefinition(in.readUTF(), readType(in), in.readBoolean(), Role.valueOf(in.readUTF())));
        }
        List<Key> keys = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            keys.add(readKey(in));
        }
        return new DeclaredTable(
                columns,
                keys,
                in.readUTF(),
                in.readUTF(),
                in.readBoolean(),
                in.readBoolean(),
                version == 1 ? Details.UNKNOWN : DetailsFormat.read(in));
    }

    private static void writeType(DataType type, DataOutputStream out) throws IOException {
        out.writeUTF(type.name().name());
        out.writeInt(type.length());
        out.writeByte(type.scale());
        out.writeBoolean(type.unsigned());
        out.writeUTF(type.charset());
        DetailsFormat.writeStrings(type.labels(), out);
    }

    private static DataType readType(DataInputStream in) throws IOException {
        TypeName name = TypeName.valueOf(in.readUTF());
        return new DataType(
                name,
                in.readInt(),
                in.readUnsignedByte(),
                in.readBoolean(),
                in.readUTF(),
                DetailsFormat.readStrings(in));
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

    private static byte[] versioned(int version, Writer writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        bytes.write(version);
        try {
            writer.writeTo(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static DataInputStream open(byte[] bytes, int latest) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        int version = in.readUnsignedByte();
        if (version < 1 || version > latest) {
            throw new IOException("Unknown format version");
        }
        return in;
    }
}
