package dev.tailrace.schema.state;

import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Index;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.UniqueKey;
import dev.tailrace.schema.definition.Details;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of a stored table's details. A list of keys that is unknown has the length -1. */
final class DetailsFormat {
    private static final int UNKNOWN = -1;

    private DetailsFormat() {}

    static void write(Details details, DataOutputStream out) throws IOException {
        out.writeShort(details.columns().size());
        for (ColumnDetails column : details.columns()) {
            out.writeUTF(column.name());
            out.writeUTF(column.source().name());
            writeOptional(column.text(), out);
            writeOptional(column.collation(), out);
        }
        for (UniqueKey key : writeLength(details.uniqueKeys(), out)) {
            out.writeUTF(key.name());
            writeStrings(key.columns(), out);
            for (int prefix : key.prefixes()) {
                out.writeInt(prefix);
            }
            out.writeShort(key.expressions());
        }
        for (ForeignKey key : writeLength(details.foreignKeys(), out)) {
            out.writeUTF(key.name());
            writeStrings(key.columns(), out);
            out.writeUTF(key.parent().database());
            out.writeUTF(key.parent().table());
            writeStrings(key.parentColumns(), out);
            out.writeUTF(key.onDelete().name());
            out.writeUTF(key.onUpdate().name());
        }
        writeOptional(details.collation(), out);
        writeStrings(details.indexNames(), out);
        for (Index index : writeLength(details.indexes(), out)) {
            out.writeUTF(index.name());
            writeStrings(index.columns(), out);
        }
    }

    static Details read(DataInputStream in) throws IOException {
        List<ColumnDetails> columns = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            columns.add(new ColumnDetails(
                    in.readUTF(), ValueSource.valueOf(in.readUTF()), readOptional(in), readOptional(in)));
        }
        return new Details(
                columns, readUniqueKeys(in), readForeignKeys(in), readOptional(in), readStrings(in), readIndexes(in));
    }

    private static List<Index> readIndexes(DataInputStream in) throws IOException {
        List<Index> indexes = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            indexes.add(new Index(in.readUTF(), readStrings(in)));
        }
        return indexes;
    }

    private static @Nullable List<UniqueKey> readUniqueKeys(DataInputStream in) throws IOException {
        int length = in.readInt();
        List<UniqueKey> keys = new ArrayList<>();
        while (keys.size() < length) {
            String name = in.readUTF();
            List<String> columns = readStrings(in);
            List<Integer> prefixes = new ArrayList<>();
            while (prefixes.size() < columns.size()) {
                prefixes.add(in.readInt());
            }
            keys.add(new UniqueKey(name, columns, prefixes, in.readUnsignedShort()));
        }
        return length == UNKNOWN ? null : keys;
    }

    private static @Nullable List<ForeignKey> readForeignKeys(DataInputStream in) throws IOException {
        int length = in.readInt();
        List<ForeignKey> keys = new ArrayList<>();
        while (keys.size() < length) {
            keys.add(new ForeignKey(
                    in.readUTF(),
                    readStrings(in),
                    new TableName(in.readUTF(), in.readUTF()),
                    readStrings(in),
                    ForeignKey.Action.valueOf(in.readUTF()),
                    ForeignKey.Action.valueOf(in.readUTF())));
        }
        return length == UNKNOWN ? null : keys;
    }

    /** Returns the keys to write after it. */
    private static <K> List<K> writeLength(@Nullable List<K> keys, DataOutputStream out) throws IOException {
        out.writeInt(keys == null ? UNKNOWN : keys.size());
        return keys == null ? List.of() : keys;
    }

    private static void writeOptional(@Nullable String text, DataOutputStream out) throws IOException {
        out.writeBoolean(text != null);
        if (text != null) {
            out.writeUTF(text);
        }
    }

    private static @Nullable String readOptional(DataInputStream in) throws IOException {
        return in.readBoolean() ? in.readUTF() : null;
    }

    static void writeStrings(List<String> strings, DataOutputStream out) throws IOException {
        out.writeShort(strings.size());
        for (String string : strings) {
            out.writeUTF(string);
        }
    }

    static List<String> readStrings(DataInputStream in) throws IOException {
        List<String> strings = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            strings.add(in.readUTF());
        }
        return strings;
    }
}
