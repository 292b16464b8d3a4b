package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.value.Storage;
import dev.tailrace.format.value.StorageType;
import java.util.ArrayList;
import java.util.List;

/**
 * What a table map says of its table.
 *
 * @param primaryKey empty if there is none, or if the map does not say
 */
record LoggedTable(TableName name, Dialect server, List<LoggedColumn> columns, List<LoggedColumn> primaryKey) {
    /** Both servers allow 4,096, and MariaDB adds a few of its own. */
    private static final int MAX_COLUMNS = 8192;

    private static final String ALIBABA_ROW_ID = "__#alibaba_rds_row_id#__";

    static LoggedTable parse(TableName name, Dialect server, ByteReader in) {
        ByteReader types = in.slice(in.packed());
        int count = types.remaining();
        if (count == 0 || count > MAX_COLUMNS) {
            throw new DecodeException("The table map is damaged: it has " + count + " columns.");
        }
        ByteReader metadata = in.slice(in.packed());
        int nullable = in.skip(Bitmaps.width(count));
        List<LoggedColumn> columns = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            columns.add(
                    new LoggedColumn(Storage.parse(types.uint8(), metadata), Bitmaps.isSet(in.array(), nullable, i)));
        }
        LoggedTable table = new LoggedTable(name, server, columns, new ArrayList<>());
        OptionalMetadata.read(in, table);
        return table;
    }

    NameRules names() {
        return NameRules.of(server, false);
    }

    /** Whether it says all that decoding needs. */
    boolean isComplete() {
        for (LoggedColumn column : columns) {
            if (column.name == null
                    || column.isAmbiguous()
                    || hidesFraction(column)
                    || mayBeOwnType(column)
                    || mayBeHidden(column.name, column.kind())) {
                return false;
            }
        }
        return !mayBeVersioned();
    }

    private boolean mayBeHidden(String column, StorageType kind) {
        return column.startsWith(server.has(Trait.HASHED_KEYS) ? "DB_ROW_HASH_" : "!hidden!")
                || kind == StorageType.TYPED_ARRAY
                || column.equals(ALIBABA_ROW_ID);
    }

    /** For a table without a key, whose definition lacks the last column: whether that is a row id of the server's. */
    boolean endsInHiddenRowId() {
        LoggedColumn last = columns.get(columns.size() - 1);
        return last.kind() == StorageType.LONGLONG
                && (last.name == null ? server.extensions().hidesRowIds() : last.name.equals(ALIBABA_ROW_ID));
    }

    boolean hidesFraction(LoggedColumn column) {
        return server.has(Trait.HIDES_OLD_FRACTIONS) && column.kind().isOldTemporal();
    }

    /** INET6, UUID and INET4 are logged as BINARY, and VECTOR as VARBINARY. */
    private boolean mayBeOwnType(LoggedColumn column) {
        if (!server.has(Trait.OWN_TYPES_AS_BINARY) || !LoggedColumn.BINARY.equals(column.charset)) {
            return false;
        }
        int size = column.storage.size();
        return column.kind() == StorageType.CHAR
                ? size == 16 || size == 4
                : column.kind() == StorageType.VARCHAR && size % Float.BYTES == 0 && server.has(Trait.VECTORS);
    }

    /** A period is two TIMESTAMP(6) columns of any name, and its end joins the primary key. */
    private boolean mayBeVersioned() {
        return server.has(Trait.SYSTEM_VERSIONING)
                && countPeriodLike(columns) >= 2
                && (primaryKey.isEmpty() || countPeriodLike(primaryKey) > 0);
    }

    private static int countPeriodLike(List<LoggedColumn> candidates) {
        int count = 0;
        for (LoggedColumn column : candidates) {
            if (column.kind() == StorageType.TIMESTAMP && column.storage.scale() == 6) {
                count++;
            }
        }
        return count;
    }
}
