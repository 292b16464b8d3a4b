package dev.tailrace.domain.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

    /** The labels of a SET's value, in which bit {@code i} stands for label {@code i}. */
    public List<String> labelsOf(long members) {
        List<String> chosen = new ArrayList<>();
        for (long rest = members; rest != 0; rest &= rest - 1) {
            chosen.add(labels.get(Long.numberOfTrailingZeros(rest)));
        }
        return chosen;
    }

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type
                && name == type.name
                && length == type.length
                && scale == type.scale
                && unsigned == type.unsigned
                && charset.equals(type.charset)
                && labels.equals(type.labels);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, length, labels);
    }
}
