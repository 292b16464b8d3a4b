package dev.tailrace.format.value;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.Column;
import dev.tailrace.format.charset.Charsets;
import dev.tailrace.format.charset.Transcoder;
import java.util.UUID;

/** Decodes the values of one column. Immutable, because rows are read on any thread. */
public abstract class ValueReader {
    final Column column;

    ValueReader(Column column) {
        this.column = column;
    }

    /** For a column whose type is known in full. */
    public static ValueReader of(Column column, Storage storage, Dialect server) {
        boolean fractional = storage.scale() > 0;
        return switch (storage.type()) {
            case TINY, SHORT, INT24, LONG, LONGLONG ->
                column.type().unsigned() ? new NumberReaders.Unsigned(column) : new NumberReaders.Signed(column);
            case FLOAT -> new NumberReaders.Float32(column);
            case DOUBLE -> new NumberReaders.Float64(column);
            case DECIMAL -> new NumberReaders.Decimal(column);
            case BIT -> new NumberReaders.Bit(column);
            case YEAR -> new NumberReaders.Year(column);
            case DATE -> new TemporalReaders.Date(column);
            case TIME -> new TemporalReaders.Time(column);
            case DATETIME -> new TemporalReaders.DateTime(column);
            case TIMESTAMP -> new TemporalReaders.Timestamp(column);
            case OLD_TIME ->
                fractional ? new OldTemporalReaders.FractionalTime(column) : new OldTemporalReaders.Time(column);
            case OLD_DATETIME ->
                fractional
                        ? new OldTemporalReaders.FractionalDateTime(column)
                        : new OldTemporalReaders.DateTime(column);
            case OLD_TIMESTAMP -> new OldTemporalReaders.Timestamp(column);
            case ENUM -> UnrevealedLabels.guard(new StringReaders.EnumLabel(column));
            case SET -> UnrevealedLabels.guard(new StringReaders.SetMembers(column));
            case CHAR, VARCHAR, BLOB, VECTOR -> ofString(column);
            case COMPRESSED_BLOB, COMPRESSED_VARCHAR -> new CompressedReader(ofString(column));
            case GEOMETRY -> new StringReaders.Spatial(column);
            case JSON, TYPED_ARRAY -> new JsonReader(column, server);
        };
    }

    /** For an integer without its sign, a string without its character set, or an ENUM or SET without its labels. */
    public static ValueReader ambiguous(Column column, Storage storage) {
        if (storage.type().isInteger()) {
            return new NumberReaders.UnknownSign(column);
        }
        if (storage.type().hasLabels()) {
            return new NumberReaders.Unsigned(column);
        }
        ValueReader text = new StringReaders.UnknownCharset(column);
        return storage.type().isCompressed() ? new CompressedReader(text) : text;
    }

    static ValueReader ofString(Column column) {
        return switch (column.type().name()) {
            case BINARY -> new StringReaders.PaddedBytes(column);
            case VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB -> new StringReaders.Bytes(column);
            case VECTOR -> new StringReaders.Vector(column);
            case UUID, INET4, INET6 -> new IdentifierReader(column);
            default -> {
                Transcoder transcoder = Charsets.transcoder(column.type().charset());
                yield transcoder == null
                        ? new StringReaders.Utf8Text(column)
                        : new StringReaders.ConvertedText(column, transcoder);
            }
        };
    }

    public final Column column() {
        return column;
    }

    /** Visits one value, which comes without its length prefix and is known to lie within the array. */
    public abstract void read(byte[] bytes, int at, int length, ValueVisitor visitor);

    static DecodeException damaged(String problem) {
        return new DecodeException("The value is damaged: " + problem + ".");
    }
}
