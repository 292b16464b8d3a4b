package dev.tailrace.sink.tarantool.tuple;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.UniqueKey;
import dev.tailrace.sink.tarantool.link.Packing;
import dev.tailrace.sink.tarantool.mapping.Layout;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;

/** Encodes the row changes of a table of one shape, as the arguments of the writes in rows.lua. */
final class TableEncoder {
    private final Table table;
    private final Layout.Member member;
    private final FieldEncoder values;
    private final byte[][] blank;
    private final int[] keyFields;
    private final int[] ownFields;
    private final boolean watchesKey;
    private final MessageBufferPacker scratch = MessagePack.newDefaultBufferPacker();

    TableEncoder(Table table, Layout layout, Layout.Member member, ZoneId zone) {
        this.table = table;
        this.member = member;
        this.values = new FieldEncoder(table, layout, member.columns(), zone);
        this.blank = layout.blank();
        this.keyFields =
                layout.space().key().stream().mapToInt(Integer::intValue).toArray();
        this.ownFields =
                member.columns().keySet().stream().mapToInt(Integer::intValue).toArray();
        // Only a space that one table writes directly shows whether a key is taken.
        this.watchesKey = layout.members().size() == 1
                && member.mapping().calls().isEmpty()
                && !declaresUnique(
                        table,
                        layout.space().key().stream().map(member.columns()::get).toList());
    }

    private static boolean declaresUnique(Table table, List<String> names) {
        List<Column> key =
                names.stream().flatMap(name -> table.column(name).stream()).toList();
        if (!table.primaryKey().isEmpty() && key.containsAll(table.primaryKey())) {
            return true;
        }
        List<UniqueKey> declared = table.details().uniqueKeys();
        return declared != null
                && declared.stream()
                        .anyMatch(unique -> unique.expressions() == 0
                                && unique.columns().stream()
                                        .allMatch(name -> table.column(name)
                                                .filter(column -> key.contains(column) && !column.nullable())
                                                .isPresent()));
    }

    void encode(RowChange change, ChangeList out) throws IOException {
        Row before = change.before();
        Row after = change.after();
        boolean isCopied = change.type().isOfSnapshot();
        if (watchesKey && !isCopied) {
            out.add("note_change", member.number(), 0);
        }
        if (before == null) {
            byte[][] row = values.encode(requireNonNull(after));
            require(row, ownFields);
            claim(row, isCopied, out);
            packRow(start(out, "insert", 1), row);
        } else if (after == null) {
            packRow(start(out, "delete", 1), values.encode(before));
        } else {
            encodeUpdate(values.encode(before), values.encode(after), out);
        }
    }

    private void encodeUpdate(byte[][] before, byte[][] after, ChangeList out) throws IOException {
        // What the after image leaves out has not changed.
        for (int field : ownFields) {
            if (after[field] == null) {
                after[field] = before[field];
            }
            if (after[field] == null && table.omitsGeneratedColumns()) {
                throw new TailraceException("An update of " + table.name() + " lacks the column "
                        + member.columns().get(field)
                        + ", which may have changed: this version of MariaDB leaves generated columns out of updates."
                        + " If it is one, take it out of the mapping. Otherwise set binlog_row_image = FULL on the"
                        + " server, then empty the spaces and load them again from a snapshot.");
            }
        }
        if (member.mapping().needsWholeRows()) {
            require(after, ownFields);
        }
        if (Arrays.equals(key(before), key(after))) {
            packRow(start(out, "update", 1), after);
        } else {
            claim(after, false, out);
            MessagePacker move = start(out, "move", 2);
            packRow(move, after);
            packRow(move, before);
        }
    }

    private void claim(byte[][] row, boolean isCopied, ChangeList out) throws IOException {
        if (watchesKey) {
            MessagePacker claim = out.add("claim", member.number(), 2);
            Packing.packLuaString(claim, key(row));
            claim.packBoolean(isCopied);
        }
    }

    private MessagePacker start(ChangeList out, String kind, int rows) throws IOException {
        return out.add(kind, member.number(), 3 * rows);
    }

    private void packRow(MessagePacker out, byte[][] row) throws IOException {
        Packing.packLuaString(out, key(row));
        Packing.packLuaString(out, tupleOf(row));
        List<Integer> lacking = new ArrayList<>(0);
        for (int field : ownFields) {
            if (row[field] == null) {
                lacking.add(field);
            }
        }
        if (lacking.isEmpty()) {
            out.packBoolean(false);
        } else {
            Layout.packFields(out, lacking);
        }
    }

    private byte[] key(byte[][] row) {
        require(row, keyFields);
        Packing key = out -> {
            out.packArrayHeader(keyFields.length);
            for (int field : keyFields) {
                out.writePayload(row[field]);
            }
        };
        return key.toBytes(scratch);
    }

    private byte[] tupleOf(byte[][] row) {
        Packing tuple = out -> {
            out.packArrayHeader(row.length);
            for (int field = 0; field < row.length; field++) {
                out.writePayload(row[field] == null ? blank[field] : row[field]);
            }
        };
        return tuple.toBytes(scratch);
    }

    private void require(byte[][] row, int[] fields) {
        for (int field : fields) {
            if (row[field] == null) {
                throw new TailraceException("The log lacks the column "
                        + member.columns().get(field) + " in a row of "
                        + table.name() + ", and the mirror needs it. Set binlog_row_image = FULL on the server, then"
                        + " empty the spaces and load them again from a snapshot.");
            }
        }
    }
}
