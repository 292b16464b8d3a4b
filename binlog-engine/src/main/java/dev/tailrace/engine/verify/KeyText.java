package dev.tailrace.engine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.table.Column;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Sighting}'s key back. */
final class KeyText {
    private static final int MOST_COLUMNS = 12;
    private static final int LONGEST_VALUE = 80;

    /** @param text as a {@link KeyRow} takes it, if it is exact */
    private record Part(Column column, String text, byte tag, boolean exact) {}

    private final List<Part> parts = new ArrayList<>();

    KeyText(List<Column> columns, ByteBuffer key) {
        ByteBuffer in = key.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        columns.forEach(column -> parts.add(read(column, in)));
    }

    private static Part read(Column column, ByteBuffer in) {
        byte tag = in.get();
        long bits = in.getLong();
        if (tag == Tags.BYTES) {
            byte[] bytes = new byte[(int) bits];
            in.get(bytes);
            String text = new String(bytes, UTF_8);
            return isBinary(column)
                    ? new Part(column, HexFormat.of().formatHex(bytes), tag, true)
                    : new Part(column, text, tag, Arrays.equals(text.getBytes(UTF_8), bytes));
        }
        String text = switch (tag) {
            case Tags.INTEGER -> Long.toString(bits);
            case Tags.LARGE_INTEGER -> Long.toUnsignedString(bits);
            case Tags.DECIMAL -> BigDecimal.valueOf(bits, column.type().scale()).toPlainString();
            case Tags.REAL -> Double.toString(Double.longBitsToDouble(bits));
            case Tags.NULL -> "NULL";
            default -> "...";
        };
        return new Part(column, text, tag, tag == Tags.INTEGER || tag == Tags.LARGE_INTEGER || tag == Tags.DECIMAL);
    }

    private static boolean isBinary(Column column) {
        return switch (column.type().name()) {
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB, POINT, GEOMETRY, VECTOR -> true;
            default -> false;
        };
    }

    /** Null unless each part can be given exactly. */
    @Nullable
    List<String> values() {
        return parts.stream().allMatch(Part::exact)
                ? parts.stream().map(Part::text).toList()
                : null;
    }

    /** Such as {@code id=7 name="ann"}. It can hold any character. */
    @Override
    public String toString() {
        return parts.stream()
                .limit(MOST_COLUMNS)
                .map(part -> part.column.name() + "=" + shown(part))
                .collect(joining(" ", "", parts.size() > MOST_COLUMNS ? " ..." : ""));
    }

    private static String shown(Part part) {
        String text = part.text.length() > LONGEST_VALUE ? part.text.substring(0, LONGEST_VALUE) + "..." : part.text;
        if (part.tag != Tags.BYTES) {
            return text;
        }
        return isBinary(part.column)
                ? "0x" + text
                : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
