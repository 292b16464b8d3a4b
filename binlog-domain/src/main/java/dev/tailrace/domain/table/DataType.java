package dev.tailrace.domain.table;

import java.util.List;

/**
 * A column's type. Parts that do not apply to the kind are 0, false or empty.
 *
 * @param length characters of CHAR and VARCHAR, bytes of BINARY and VARBINARY, digits of DECIMAL, bits of BIT,
 *     dimensions of VECTOR
 * @param scale digits after the point, of DECIMAL, TIME, DATETIME and TIMESTAMP
 * @param charset of text, ENUM and SET, as the server names it; {@code utf8} is spelled {@code utf8mb3}
 * @param labels of ENUM and SET
 */
public record DataType(TypeName name, int length, int scale, boolean unsigned, String charset, List<String> labels) {
    public DataType {
        labels = List.copyOf(labels);
    }

    public static DataType of(TypeName name) {
        return new DataType(name, 0, 0, false, "", List.of());
    }
}
