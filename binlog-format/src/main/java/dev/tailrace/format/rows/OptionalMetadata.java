package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.format.charset.Collations;
import dev.tailrace.format.value.StorageType;
import java.util.ArrayList;
import java.util.List;

/** The tagged fields at the end of a table map. Most list only the columns of certain types, in order. */
final class OptionalMetadata {
    private static final int SIGNEDNESS = 1;
    private static final int DEFAULT_CHARSET = 2;
    private static final int COLUMN_CHARSETS = 3;
    private static final int COLUMN_NAMES = 4;
    private static final int SET_LABELS = 5;
    private static final int ENUM_LABELS = 6;
    private static final int PRIMARY_KEY = 8;
    private static final int PRIMARY_KEY_WITH_PREFIXES = 9;
    private static final int DEFAULT_LABEL_CHARSET = 10;
    private static final int LABEL_CHARSETS = 11;
    private static final int VECTOR_DIMENSIONS = 13;

    private OptionalMetadata() {}

    static void read(ByteReader in, LoggedTable table) {
        while (in.hasRemaining()) {
            int tag = in.uint8();
            ByteReader field = in.slice(in.packed());
            List<LoggedColumn> columns = new ArrayList<>();
            for (LoggedColumn column : table.columns()) {
                if (lists(tag, column.kind(), table.server())) {
                    columns.add(column);
                }
            }
            switch (tag) {
                case SIGNEDNESS -> readSigns(field, columns, table.server());
                case DEFAULT_CHARSET, DEFAULT_LABEL_CHARSET -> readCharsetsWithDefault(field, columns, table.server());
                case PRIMARY_KEY, PRIMARY_KEY_WITH_PREFIXES ->
                    readPrimaryKey(field, table, tag == PRIMARY_KEY_WITH_PREFIXES);
                default -> {
                    for (LoggedColumn column : columns) {
                        readEntry(tag, field, column, table.server());
                    }
                }
            }
        }
    }

    private static boolean lists(int tag, StorageType type, Dialect server) {
        return switch (tag) {
            case SIGNEDNESS ->
                type.isInteger()
                        || type == StorageType.YEAR
                        || type == StorageType.FLOAT
                        || type == StorageType.DOUBLE
                        || type == StorageType.DECIMAL;
            case DEFAULT_CHARSET, COLUMN_CHARSETS ->
                type.isString()
                        || type == (server.has(Trait.CHARSET_FOR_GEOMETRY) ? StorageType.GEOMETRY : StorageType.VECTOR);
            case DEFAULT_LABEL_CHARSET, LABEL_CHARSETS -> type.hasLabels();
            case SET_LABELS -> type == StorageType.SET;
            case ENUM_LABELS -> type == StorageType.ENUM;
            case VECTOR_DIMENSIONS -> type == StorageType.VECTOR;
            default -> tag == COLUMN_NAMES;
        };
    }

    private static void readEntry(int tag, ByteReader field, LoggedColumn column, Dialect server) {
        switch (tag) {
            case COLUMN_CHARSETS, LABEL_CHARSETS -> column.charset = charset(field, server);
            case COLUMN_NAMES -> column.name = field.utf8(field.packed());
            case VECTOR_DIMENSIONS -> column.dimensions = (int) field.packed();
            default -> {
                column.labels = new ArrayList<>();
                for (long left = field.packed(); left > 0; left--) {
                    column.labels.add(field.bytes(field.packed()));
                }
            }
        }
    }

    private static void readSigns(ByteReader field, List<LoggedColumn> columns, Dialect server) {
        for (int i = 0, bits = 0; i < columns.size(); i++, bits <<= 1) {
            if (columns.get(i).kind() == StorageType.YEAR && !server.has(Trait.SIGN_FOR_YEAR)) {
                // Early releases of 8.0 give YEAR no bit, so the signs after it are left to the definition.
                return;
            }
            if (i % Byte.SIZE == 0) {
                bits = field.uint8();
            }
            columns.get(i).unsigned = (bits & 0x80) != 0;
        }
    }

    private static void readCharsetsWithDefault(ByteReader field, List<LoggedColumn> columns, Dialect server) {
        String usual = charset(field, server);
        for (LoggedColumn column : columns) {
            column.charset = usual;
        }
        while (field.hasRemaining()) {
            pick(field, columns).charset = charset(field, server);
        }
    }

    private static void readPrimaryKey(ByteReader field, LoggedTable table, boolean withPrefixes) {
        while (field.hasRemaining()) {
            table.primaryKey().add(pick(field, table.columns()));
            if (withPrefixes) {
                field.packed();
            }
        }
    }

    private static String charset(ByteReader field, Dialect server) {
        return Collations.charsetOf((int) field.packed(), server);
    }

    private static LoggedColumn pick(ByteReader field, List<LoggedColumn> columns) {
        long index = field.packed();
        if (index < 0 || index >= columns.size()) {
            throw new DecodeException("The table map is damaged: its metadata names a column that it lacks.");
        }
        return columns.get((int) index);
    }
}
