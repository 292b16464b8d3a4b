package dev.tailrace.sql.undo;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.script.ClientScript;
import dev.tailrace.sql.script.Literals;
import dev.tailrace.sql.script.TargetTable;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names a row in a message, by its table and its key. A keyless row's first columns stand in for a key. */
final class RowLabel {
    private static final int COLUMNS_OF_KEYLESS = 3;
    private static final int LONGEST_VALUE = 40;
    private static final String UTF8_TEXT = "_utf8mb4 ";

    private final int[] columns;
    private final String[] before;
    /** The same as parts of a literal; null if a name needs hexadecimal. */
    private final byte @Nullable [][] plainBefore;

    RowLabel(TargetTable table) {
        List<Column> shown = table.key().isEmpty()
                ? table.logged().columns().stream().limit(COLUMNS_OF_KEYLESS).toList()
                : table.key();
        columns = shown.stream().mapToInt(Column::index).toArray();
        before = new String[columns.length];
        for (int i = 0; i < before.length; i++) {
            String name = shown.get(i).name();
            before[i] = (i == 0 ? table.target().name() + " " : ", ")
                    + table.names().getOrDefault(name, name) + " = ";
        }
        String all = String.join("", before);
        plainBefore = ClientScript.message(all).equals("'" + all + "'")
                ? Stream.of(before).map(part -> part.getBytes(US_ASCII)).toArray(byte[][]::new)
                : null;
    }

    /** Appends a literal. */
    void write(Literals row, SqlBuffer out) {
        if (plainBefore == null || !hasOnlyNumbers(row)) {
            StringBuilder label = new StringBuilder();
            for (int i = 0; i < columns.length; i++) {
                label.append(before[i]).append(show(row, columns[i]));
            }
            out.put(ClientScript.message(label.toString()));
            return;
        }
        out.put('\'');
        for (int i = 0; i < columns.length; i++) {
            row.copy(columns[i], out.put(plainBefore[i]));
        }
        out.put('\'');
    }

    private boolean hasOnlyNumbers(Literals row) {
        for (int column : columns) {
            if (!row.isNumber(column)) {
                return false;
            }
        }
        return true;
    }

    /** A value for people: text as text, and cut short. */
    static String show(Literals row, int column) {
        String literal = row.text(column, 8 * LONGEST_VALUE);
        if (literal.startsWith(UTF8_TEXT + "X'")) {
            String hex = literal.substring(UTF8_TEXT.length() + 2).replace("'", "");
            literal = "'" + new String(HexFormat.of().parseHex(hex, 0, hex.length() & ~1), UTF_8) + "'";
        } else if (literal.startsWith(UTF8_TEXT)) {
            literal = literal.substring(UTF8_TEXT.length());
        }
        return literal.codePointCount(0, literal.length()) > LONGEST_VALUE
                ? literal.substring(0, literal.offsetByCodePoints(0, LONGEST_VALUE)) + "..."
                : literal;
    }
}
