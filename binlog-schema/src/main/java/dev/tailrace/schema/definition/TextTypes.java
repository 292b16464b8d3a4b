package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.sql.NotUnderstoodException;
import java.util.List;

/** How the server settles a string type once its character set is known. */
public final class TextTypes {
    private static final List<TypeName> TEXTS =
            List.of(TypeName.TINYTEXT, TypeName.TEXT, TypeName.MEDIUMTEXT, TypeName.LONGTEXT);
    private static final List<TypeName> BLOBS =
            List.of(TypeName.TINYBLOB, TypeName.BLOB, TypeName.MEDIUMBLOB, TypeName.LONGBLOB);
    private static final int MAX_VARCHAR_BYTES = 65_535;

    private TextTypes() {}

    public static boolean hasCharset(TypeName name) {
        return switch (name) {
            case CHAR, VARCHAR, ENUM, SET -> true;
            default -> TEXTS.contains(name);
        };
    }

    /** Whether it is text that inherited its character set from a database that we know nothing of. */
    public static boolean lacksCharset(DataType type) {
        return hasCharset(type.name()) && type.charset().isEmpty();
    }

    /**
     * Gives a type its character set. Text in {@code binary} becomes bytes, and a VARCHAR that is too long becomes
     * TEXT.
     *
     * @param characters how many a TEXT must hold, or 0 to keep its size
     */
    public static DataType settle(DataType type, String charset, long characters) {
        boolean binary = charset.equals(CharacterSets.BINARY);
        TypeName name = type.name();
        int width = CharacterSets.maxBytes(charset);
        long bytes = width * (name == TypeName.VARCHAR ? type.length() : characters);
        if (TEXTS.contains(name) || bytes > MAX_VARCHAR_BYTES) {
            if (charset.isEmpty() && bytes > 0) {
                throw new NotUnderstoodException("the size of a column depends on a character set that is not known");
            }
            int size = bytes == 0 ? TEXTS.indexOf(name) : sizeFor(bytes);
            return new DataType((binary ? BLOBS : TEXTS).get(size), 0, 0, false, binary ? "" : charset, List.of());
        }
        if (binary && (name == TypeName.CHAR || name == TypeName.VARCHAR)) {
            TypeName bytesName = name == TypeName.CHAR ? TypeName.BINARY : TypeName.VARBINARY;
            return new DataType(bytesName, type.length(), 0, false, "", List.of());
        }
        return new DataType(name, type.length(), 0, false, charset, type.labels());
    }

    /** What CONVERT TO CHARACTER SET makes of a column that the statement does not name. */
    public static DataType convert(DataType type, String charset) {
        if (!hasCharset(type.name()) || type.charset().equals(CharacterSets.BINARY)) {
            return type;
        }
        Labels.requireSameIn(charset, type);
        boolean text = TEXTS.contains(type.name());
        if (text && type.charset().isEmpty()) {
            throw new NotUnderstoodException("it converts from a character set that is not known");
        }
        return settle(type, charset, text ? maxBytes(type) / CharacterSets.maxBytes(type.charset()) : 0);
    }

    /** Whether both are kinds of TEXT, and the first is one size larger. */
    public static boolean isNextSize(TypeName larger, TypeName smaller) {
        return TEXTS.contains(smaller) && TEXTS.indexOf(larger) == TEXTS.indexOf(smaller) + 1;
    }

    /** Whether a key can hold only a prefix of it. */
    public static boolean isLargeObject(TypeName name) {
        return TEXTS.contains(name) || BLOBS.contains(name) || name.isSpatial();
    }

    /** The most bytes that a string takes; 0 for other types. */
    public static long maxBytes(DataType type) {
        int size = Math.max(TEXTS.indexOf(type.name()), BLOBS.indexOf(type.name()));
        return switch (type.name()) {
            case CHAR, VARCHAR -> (long) type.length() * CharacterSets.maxBytes(type.charset());
            case BINARY, VARBINARY -> type.length();
            default -> size < 0 ? 0 : capacity(size);
        };
    }

    private static int sizeFor(long bytes) {
        int size = 0;
        while (size < 3 && bytes > capacity(size)) {
            size++;
        }
        return size;
    }

    private static long capacity(int size) {
        return (1L << (8 * (size + 1))) - 1;
    }
}
