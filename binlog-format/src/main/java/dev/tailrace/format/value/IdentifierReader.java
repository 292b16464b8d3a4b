package dev.tailrace.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import java.util.StringJoiner;
import java.util.UUID;

/** MariaDB's UUID, INET4 and INET6, which are logged like BINARY and printed as the server prints them. */
final class IdentifierReader extends ValueReader {
    private static final int GROUPS = 8;

    IdentifierReader(Column column) {
        super(column);
    }

    @Override
    public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
        TypeName type = column.type().name();
        byte[] value = StringReaders.pad(bytes, at, length, type == TypeName.INET4 ? 4 : 16);
        String text = switch (type) {
            case INET4 -> dotted(value, 0);
            case INET6 -> inet6(value);
            default -> new UUID(Numbers.bigEndian(value, 0, 8), Numbers.bigEndian(value, 8, 8)).toString();
        };
        visitor.visitText(column, text.getBytes(US_ASCII), 0, text.length());
    }

    private static String dotted(byte[] value, int at) {
        return (value[at] & 0xFF) + "." + (value[at + 1] & 0xFF) + "." + (value[at + 2] & 0xFF) + "."
                + (value[at + 3] & 0xFF);
    }

    /** The first longest run of zeros becomes {@code ::}, even a run of one. */
    private static String inet6(byte[] value) {
        int gapStart = -1;
        int gapLength = 0;
        int run = 0;
        for (int i = 0; i < GROUPS; i++) {
            run = group(value, i) == 0 ? run + 1 : 0;
            if (run > gapLength) {
                gapLength = run;
                gapStart = i - run + 1;
            }
        }
        if (gapStart == 0 && (gapLength == 6 || (gapLength == 5 && group(value, 5) == 0xFFFF))) {
            return (gapLength == 6 ? "::" : "::ffff:") + dotted(value, 12);
        }
        return gapStart < 0
                ? groups(value, 0, GROUPS)
                : groups(value, 0, gapStart) + "::" + groups(value, gapStart + gapLength, GROUPS);
    }

    private static String groups(byte[] value, int from, int to) {
        StringJoiner text = new StringJoiner(":");
        for (int i = from; i < to; i++) {
            text.add(Integer.toHexString(group(value, i)));
        }
        return text.toString();
    }

    private static int group(byte[] value, int index) {
        return (int) Numbers.bigEndian(value, 2 * index, 2);
    }
}
