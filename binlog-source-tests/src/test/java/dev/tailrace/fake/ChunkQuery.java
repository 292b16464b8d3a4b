package dev.tailrace.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.client.Refusals;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A snapshot's SELECT from a table whose key is one integer, and whose other columns are integers or short text. */
record ChunkQuery(String sql, Recording.Table table) {
    private static final int UNKNOWN_COLUMN = 1054;
    private static final int INT = 3;
    private static final int TEXT = 253;

    /** The bitmap of NULLs follows a marker byte, and its first two bits are not used. */
    private static final int FIRST_NULL_BIT = 10;

    void sendTo(BinaryRows receiver) {
        List<String> columns = all("`(\\w+)`", sql.substring(0, sql.indexOf(" FROM ")));
        int[] types = columns.stream().mapToInt(this::typeOf).toArray();
        receiver.onColumns(types);
        for (Map<String, String> row : rows()) {
            receiver.onRow(encode(columns.stream().map(row::get).toList(), types));
        }
    }

    private List<Map<String, String>> rows() {
        String key = table.key();
        List<String> after = all("`" + key + "` > (\\d+)", sql);
        List<String> among = all("`" + key + "` = (\\d+)", sql);
        List<String> limit = all("LIMIT (\\d+)$", sql);
        if (among.isEmpty() == limit.isEmpty()) {
            throw new AssertionError("The fake server selects only a page, or rows by their keys: " + sql);
        }
        return table.rows().stream()
                .filter(row -> among.isEmpty() || among.contains(row.get(key)))
                .filter(row -> after.isEmpty() || Long.parseLong(row.get(key)) > Long.parseLong(after.get(0)))
                .sorted(Comparator.comparing(row -> Long.parseLong(row.get(key))))
                .limit(limit.isEmpty() ? among.size() : Long.parseLong(limit.get(0)))
                .toList();
    }

    private int typeOf(String column) {
        if (!table.create().contains("`" + column + "` ")) {
            throw Refusals.of(UNKNOWN_COLUMN, "Unknown column '" + column + "'");
        }
        return table.create().contains("`" + column + "` int") ? INT : TEXT;
    }

    private static byte[] encode(List<String> values, int[] types) {
        ByteBuffer row = RecordedEvent.fields(new byte[1024]).position((FIRST_NULL_BIT + types.length + 7) / 8);
        for (int i = 0; i < types.length; i++) {
            String value = values.get(i);
            if (value == null) {
                row.array()[(FIRST_NULL_BIT + i) / 8] |= (byte) (1 << (FIRST_NULL_BIT + i) % 8);
            } else if (types[i] == INT) {
                row.putInt(Integer.parseInt(value));
            } else {
                row.put((byte) value.getBytes(UTF_8).length).put(value.getBytes(UTF_8));
            }
        }
        return Arrays.copyOf(row.array(), row.position());
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
