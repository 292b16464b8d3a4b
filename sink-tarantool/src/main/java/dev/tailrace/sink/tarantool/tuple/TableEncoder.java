package dev.tailrace.sink.tarantool.tuple;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.tarantool.link.Packing;
import dev.tailrace.sink.tarantool.mapping.Layout;
import dev.tailrace.sink.tarantool.mapping.Mapping;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
    private final boolean claimsKeys;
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
        List<String> keyColumns =
                layout.space().key().stream().map(member.columns()::get).toList();
        this.claimsKeys = !Mapping.isDeclaredUnique(table, keyColumns);
    }

    void encode(RowChange change, ChangeList out) throws IOException {
        Row before = change.before();
        Row after = change.after();
        if (before == null) {
            byte[][] row = values.encode(requireNonNull(after));
            require(row, ownFields);
            // A copy can repeat a row that a change has written, unless the table has no primary key.
            boolean mayRepeat =
                    change.type().isOfSnapshot() && !table.primaryKey().isEmpty();
            claim(row, after, mayRepeat ? after : null, out);
            packRow(start(out, "insert", 1), row);
        } else if (after == null) {
            byte[][] row = values.encode(before);
            release(row, before, out);
            packRow(start(out, "delete", 1), row);
        } else {
            encodeUpdate(before, after, out);
        }
    }

    private void encodeUpdate(Row oldRow, Row newRow, ChangeList out) throws IOException {
        byte[][] before = values.encode(oldRow);
        byte[][] after = values.encode(newRow);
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
            claim(after, newRow.over(oldRow), oldRow, out);
            packRow(start(out, "update", 1), after);
        } else {
            release(before, oldRow, out);
            claim(after, newRow.over(oldRow), null, out);
            MessagePacker move = start(out, "move", 2);
            packRow(move, after);
            packRow(move, before);
        }
    }

    /** @param rightful the row that may hold the key already */
    private void claim(byte[][] fields, Row row, @Nullable Row rightful, ChangeList out) throws IOException {
        if (claimsKeys) {
            MessagePacker claim = out.add("claim", member.number(), 3);
            Packing.packLuaString(claim, key(fields));
            claim.packString(identity(row));
            if (rightful == null) {
                claim.packBoolean(false);
            } else {
                claim.packString(identity(rightful));
            }
        }
    }

    /** The row claims its key first, since it may be one that the copy has yet to reach. */
    private void release(byte[][] fields, Row row, ChangeList out) throws IOException {
        if (claimsKeys) {
            claim(fields, row, row, out);
            Packing.packLuaString(out.add("release", member.number(), 1), key(fields));
        }
    }

    private String identity(Row row) {
        StringBuilder identity = new StringBuilder();
        for (Column column : table.primaryKey()) {
            Object value = row.has(column) ? row.get(column.name()) : null;
            String text = value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
            identity.append(text.length()).append(':').append(text);
        }
        return identity.toString();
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
