package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;

/**
 * How a column's values are laid out in a row.
 *
 * @param size the most bytes of a CHAR or VARCHAR; the bytes of an ENUM, a SET, or the length before a BLOB and its
 *     like; the digits of a DECIMAL; the bits of a BIT
 * @param scale digits after the point
 */
public record Storage(StorageType type, int size, int scale) {
    private static final int MAX_FRACTION_DIGITS = 6;
    private static final int[] OLD_TIME_WIDTHS = {3, 4, 4, 5, 5, 5, 6};
    private static final int[] OLD_DATETIME_WIDTHS = {8, 6, 6, 7, 7, 7, 8};

    public Storage {
        boolean possible = switch (type) {
            case BLOB, COMPRESSED_BLOB, GEOMETRY, JSON, VECTOR -> size >= 1 && size <= 4;
            case ENUM -> size == 1 || size == 2;
            case SET -> size >= 1 && size <= Long.BYTES;
            case BIT -> size <= Long.SIZE;
            case DECIMAL -> size >= 1 && scale <= size;
            default -> scale <= MAX_FRACTION_DIGITS;
        };
        if (!possible) {
            throw new DecodeException(
                    "The table map is damaged: no " + type + " has size " + size + " and scale " + scale + ".");
        }
    }

    /** Reads one column's share of a table map's metadata. */
    public static Storage parse(int typeCode, ByteReader metadata) {
        StorageType type = StorageType.of(typeCode);
        return switch (type) {
            case FLOAT, DOUBLE, BLOB, COMPRESSED_BLOB, GEOMETRY, JSON, VECTOR -> new Storage(type, metadata.uint8(), 0);
            case VARCHAR, COMPRESSED_VARCHAR -> new Storage(type, metadata.uint16(), 0);
            case TIME, DATETIME, TIMESTAMP -> new Storage(type, 0, metadata.uint8());
            case DECIMAL -> new Storage(type, metadata.uint8(), metadata.uint8());
            case BIT -> new Storage(type, metadata.uint8() + Byte.SIZE * metadata.uint8(), 0);
            case CHAR, ENUM, SET -> parseFixedString(metadata.uint8(), metadata.uint8());
            case TYPED_ARRAY -> parseTypedArray(metadata);
            default -> new Storage(type, 0, 0);
        };
    }

    /** The first byte is the real type, with two more bits of the size hidden in it. */
    private static Storage parseFixedString(int first, int second) {
        StorageType type = StorageType.of(first | 0x30);
        if (type != StorageType.CHAR && !type.hasLabels()) {
            throw new DecodeException("The table map is damaged: a CHAR cannot hold a " + type + ".");
        }
        return new Storage(type, (~first & 0x30) << 4 | second, 0);
    }

    private static Storage parseTypedArray(ByteReader metadata) {
        metadata.skip(
                switch (StorageType.of(metadata.uint8())) {
                    case VARCHAR -> 3;
                    case DECIMAL -> 2;
                    case TIME, DATETIME, TIMESTAMP -> 1;
                    default -> 0;
                });
        return new Storage(StorageType.TYPED_ARRAY, 4, 0);
    }

    /** The bytes of the length that comes before each value; 0 if all values have the {@link #fixedWidth}. */
    public int prefixWidth() {
        return switch (type) {
            case CHAR, VARCHAR, COMPRESSED_VARCHAR -> size > 255 ? 2 : 1;
            case BLOB, COMPRESSED_BLOB, GEOMETRY, JSON, VECTOR, TYPED_ARRAY -> size;
            default -> 0;
        };
    }

    public int fixedWidth() {
        int fraction = (scale + 1) / 2;
        return switch (type) {
            case TINY, YEAR -> 1;
            case SHORT -> 2;
            case INT24, DATE -> 3;
            case LONG, FLOAT -> 4;
            case LONGLONG, DOUBLE -> 8;
            case ENUM, SET -> size;
            case BIT -> (size + 7) / 8;
            case DECIMAL -> new BinaryDecimal(size, scale).width();
            case TIME -> 3 + fraction;
            case TIMESTAMP, OLD_TIMESTAMP -> 4 + fraction;
            case DATETIME -> 5 + fraction;
            case OLD_TIME -> OLD_TIME_WIDTHS[scale];
            case OLD_DATETIME -> OLD_DATETIME_WIDTHS[scale];
            default -> 0;
        };
    }
}
