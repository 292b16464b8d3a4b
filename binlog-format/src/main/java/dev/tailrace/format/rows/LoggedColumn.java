package dev.tailrace.format.rows;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.format.charset.Charsets;
import dev.tailrace.format.value.Storage;
import dev.tailrace.format.value.StorageType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a table map says of one column. The parts that can be null depend on {@code binlog_row_metadata}. */
final class LoggedColumn {
    private static final List<TypeName> TEXTS =
            List.of(TypeName.TINYTEXT, TypeName.TEXT, TypeName.MEDIUMTEXT, TypeName.LONGTEXT);
    private static final List<TypeName> BLOBS =
            List.of(TypeName.TINYBLOB, TypeName.BLOB, TypeName.MEDIUMBLOB, TypeName.LONGBLOB);
    static final String BINARY = "binary";

    final Storage storage;
    final boolean nullable;

    @Nullable
    String name;

    @Nullable
    Boolean unsigned;

    @Nullable
    String charset;

    @Nullable
    List<byte[]> labels;

    int dimensions;

    LoggedColumn(Storage storage, boolean nullable) {
        this.storage = storage;
        this.nullable = nullable;
    }

    StorageType kind() {
        return storage.type();
    }

    /** Whether the map lacks the sign, character set or labels that this column's values need. */
    boolean isAmbiguous() {
        return (kind().isInteger() && unsigned == null)
                || (kind().isString() && charset == null)
                || (kind().hasLabels() && (labels == null || charset == null));
    }

    /** The type as far as the map tells it, and as declared for the rest. */
    DataType type(DataType declared) {
        boolean isUnsigned = unsigned == null ? declared.unsigned() : unsigned;
        return switch (kind()) {
            case TINY -> number(TypeName.TINYINT, isUnsigned);
            case SHORT -> number(TypeName.SMALLINT, isUnsigned);
            case INT24 -> number(TypeName.MEDIUMINT, isUnsigned);
            case LONG -> number(TypeName.INT, isUnsigned);
            case LONGLONG -> number(TypeName.BIGINT, isUnsigned);
            case FLOAT -> number(TypeName.FLOAT, isUnsigned);
            case DOUBLE -> number(TypeName.DOUBLE, isUnsigned);
            case DECIMAL -> new DataType(TypeName.DECIMAL, storage.size(), storage.scale(), isUnsigned, "", List.of());
            case BIT -> sized(TypeName.BIT, storage.size(), 0);
            case YEAR -> DataType.of(TypeName.YEAR);
            case DATE -> DataType.of(TypeName.DATE);
            case TIME -> sized(TypeName.TIME, 0, storage.scale());
            case DATETIME -> sized(TypeName.DATETIME, 0, storage.scale());
            case TIMESTAMP -> sized(TypeName.TIMESTAMP, 0, storage.scale());
            case OLD_TIME -> sized(TypeName.TIME, 0, declared.scale());
            case OLD_DATETIME -> sized(TypeName.DATETIME, 0, declared.scale());
            case OLD_TIMESTAMP -> sized(TypeName.TIMESTAMP, 0, declared.scale());
            case ENUM -> labelled(TypeName.ENUM, declared);
            case SET -> labelled(TypeName.SET, declared);
            case CHAR, VARCHAR, COMPRESSED_VARCHAR, BLOB, COMPRESSED_BLOB -> string(declared);
            case GEOMETRY -> declared.name() == TypeName.POINT ? declared : DataType.of(TypeName.GEOMETRY);
            case JSON, TYPED_ARRAY -> DataType.of(TypeName.JSON);
            case VECTOR -> sized(TypeName.VECTOR, dimensions == 0 ? declared.length() : dimensions, 0);
        };
    }

    private DataType string(DataType declared) {
        String set = charset == null ? declared.charset() : charset;
        boolean binary = set.isEmpty() || set.equals(BINARY);
        if (kind() == StorageType.BLOB || kind() == StorageType.COMPRESSED_BLOB) {
            return new DataType(
                    (binary ? BLOBS : TEXTS).get(storage.size() - 1), 0, 0, false, binary ? "" : set, List.of());
        }
        boolean fixed = kind() == StorageType.CHAR;
        // A compressed value's header byte counts towards the size.
        int bytes = kind().isCompressed() ? storage.size() - 1 : storage.size();
        if (!binary) {
            return new DataType(
                    fixed ? TypeName.CHAR : TypeName.VARCHAR, bytes / Charsets.maxBytes(set), 0, false, set, List.of());
        }
        boolean loggedAsBytes = switch (declared.name()) {
            case UUID, INET6 -> fixed && bytes == 16;
            case INET4 -> fixed && bytes == 4;
            case VECTOR -> !fixed && bytes == Float.BYTES * declared.length();
            default -> false;
        };
        return loggedAsBytes ? declared : sized(fixed ? TypeName.BINARY : TypeName.VARBINARY, bytes, 0);
    }

    private DataType labelled(TypeName typeName, DataType declared) {
        if (labels == null || charset == null) {
            return new DataType(typeName, 0, 0, false, declared.charset(), declared.labels());
        }
        List<String> decoded = new ArrayList<>();
        for (byte[] label : labels) {
            decoded.add(Charsets.decode(charset, label, 0, label.length));
        }
        return new DataType(typeName, 0, 0, false, charset, decoded);
    }

    private static DataType number(TypeName typeName, boolean isUnsigned) {
        return new DataType(typeName, 0, 0, isUnsigned, "", List.of());
    }

    private static DataType sized(TypeName typeName, int length, int scale) {
        return new DataType(typeName, length, scale, false, "", List.of());
    }
}
