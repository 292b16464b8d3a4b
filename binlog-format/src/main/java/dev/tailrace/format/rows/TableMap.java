package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The event that describes a table to the rows events after it. Its columns are parsed only when needed, so nothing in
 * a table that is filtered out can stop the stream.
 */
public final class TableMap {
    private static final int ID_BYTES = 6;
    private static final int FLAG_BYTES = 2;

    private final TableName name;
    private final Columns columns;

    /** All that a map says besides its table's name. */
    public static final class Columns {
        private final Dialect server;
        private final byte[] bytes;

        private Columns(Dialect server, byte[] bytes) {
            this.server = server;
            this.bytes = bytes;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Columns that
                    && Arrays.equals(bytes, that.bytes)
                    && Objects.equals(server, that.server);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }
    }

    private TableMap(TableName name, Columns columns) {
        this.name = name;
        this.columns = columns;
    }

    /** Keeps no reference to the event's array. */
    public static TableMap parse(Event event, Dialect server) {
        ByteReader in = afterTableId(event);
        TableName name = new TableName(identifier(in), identifier(in));
        return new TableMap(name, new Columns(server, in.bytes(in.remaining())));
    }

    /** Of a table map or a rows event. It ties the two together within a statement, and means nothing after. */
    public static long tableId(Event event) {
        return event.body().unsigned(ID_BYTES);
    }

    static ByteReader afterTableId(Event event) {
        ByteReader in = event.body();
        in.skip(ID_BYTES + FLAG_BYTES);
        return in;
    }

    private static String identifier(ByteReader in) {
        String identifier = in.utf8(in.uint8());
        in.skip(1);
        return identifier;
    }

    public TableName name() {
        return name;
    }

    public Columns columns() {
        return columns;
    }

    /** The server that wrote it. */
    public Dialect server() {
        return columns.server;
    }

    /** How many columns a row has, hidden ones included. */
    public int width() {
        return (int) new ByteReader(columns.bytes).packed();
    }

    /** Whether the map says all that decoding needs, so that the table's definition is not required. */
    public boolean describesItself() {
        return logged().isComplete();
    }

    /** Not kept, because it is needed only until the table has a reader, and is far larger than its bytes. */
    LoggedTable logged() {
        try {
            return LoggedTable.parse(name, columns.server, new ByteReader(columns.bytes));
        } catch (DecodeException e) {
            throw e.at(name);
        }
    }
}
