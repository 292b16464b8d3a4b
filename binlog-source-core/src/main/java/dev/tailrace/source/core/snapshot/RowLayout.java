package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.format.value.SelectedReaders;
import dev.tailrace.format.value.ValueReader;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the rows of one answer are laid out. Immutable. */
final class RowLayout {
    /** The null bitmap follows a marker byte, and its first two bits are not used. */
    private static final int FIRST_NULL_BIT = Byte.SIZE + 2;

    private final Table table;
    private final int[] widths;
    private final @Nullable ValueReader[] readers;

    private RowLayout(Table table, int[] widths, @Nullable ValueReader[] readers) {
        this.table = table;
        this.widths = widths;
        this.readers = readers;
    }

    /** Null if the answer's types are not those of the table. */
    static @Nullable RowLayout of(Table table, Set<String> unwanted, int[] types) {
        int[] widths = new int[types.length];
        ValueReader[] readers = new ValueReader[types.length];
        for (Column column : table.columns()) {
            if (unwanted.contains(column.name())) {
                continue;
            }
            WireType type = WireType.of(types[column.index()]);
            if (!type.carries(column.type().name())) {
                return null;
            }
            widths[column.index()] = type.width;
            readers[column.index()] = SelectedReaders.of(column);
        }
        return new RowLayout(table, widths, readers);
    }

    static DecodeException misfit(Table table) {
        return new DecodeException("The server sends the columns of " + table.name()
                + " in other types than its definition names. Exclude the table.");
    }

    /** Shows the same rows as if they had only these columns. */
    RowLayout only(List<Column> columns) {
        @Nullable ValueReader[] some = new ValueReader[readers.length];
        columns.forEach(column -> some[column.index()] = readers[column.index()]);
        return new RowLayout(table, widths, some);
    }

    Row row(byte[] bytes) {
        return new SelectedRow(bytes);
    }

    /** The bytes of a value that is not NULL. */
    byte[] value(byte[] row, Column column) {
        ByteReader in = values(row);
        for (int i = 0; i < column.index(); i++) {
            in.skip(isNull(row, i) ? 0 : length(in, i));
        }
        return in.bytes(length(in, column.index()));
    }

    private ByteReader values(byte[] row) {
        return new ByteReader(row, (FIRST_NULL_BIT + widths.length + 7) / Byte.SIZE, row.length);
    }

    private int length(ByteReader in, int column) {
        return widths[column] > 0 ? widths[column] : (int) in.packed();
    }

    private static boolean isNull(byte[] row, int column) {
        int bit = FIRST_NULL_BIT + column;
        return (row[bit >> 3] >> (bit & 7) & 1) != 0;
    }

    /** A row that is still the bytes that the server sent. */
    private final class SelectedRow implements Row {
        private final byte[] bytes;

        SelectedRow(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public Table table() {
            return table;
        }

        @Override
        public void accept(ValueVisitor visitor) {
            visit(0, readers.length, visitor);
        }

        @Override
        public void accept(Column column, ValueVisitor visitor) {
            visit(column.index(), column.index() + 1, visitor);
        }

        @Override
        public boolean has(Column column) {
            return readers[column.index()] != null;
        }

        private void visit(int from, int to, ValueVisitor visitor) {
            ByteReader in = values(bytes);
            int i = 0;
            try {
                for (; i < to; i++) {
                    ValueReader reader = i < from ? null : readers[i];
                    if (!isNull(bytes, i)) {
                        int length = length(in, i);
                        int at = in.skip(length);
                        if (reader != null) {
                            reader.read(bytes, at, length, visitor);
                        }
                    } else if (reader != null) {
                        visitor.visitNull(reader.column());
                    }
                }
            } catch (DecodeException e) {
                throw e.at(table.name() + ", column " + table.columns().get(i).name());
            }
        }

        @Override
        public String toString() {
            return toMap().toString();
        }
    }
}
