package dev.tailrace.sql.script;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.script.ClientScript.Care;
import java.util.ArrayList;
import java.util.List;

/** Sends the long values of a row ahead of its statement, in pieces, so that no statement is much above 1 MB. */
final class LongValues {
    private static final int LONGEST_ROW = 200 << 10;
    private static final int PIECE = 1 << 20;

    private final ClientScript script;
    private final Guard guard;

    LongValues(ClientScript script, Guard guard) {
        this.script = script;
        this.guard = guard;
    }

    static boolean areIn(Literals row) {
        return row.totalLength() > LONGEST_ROW;
    }

    /** Both images, with a variable in place of each long literal. Equal values stay equal. */
    List<Literals> shorten(Literals from, Literals to) {
        List<String> found = new ArrayList<>();
        List<String> wanted = new ArrayList<>();
        for (int i = 0; i < from.count(); i++) {
            found.add(shorten(from, i, "@found" + i));
        }
        for (int i = 0; i < to.count(); i++) {
            wanted.add(from.count() > 0 && to.sameAs(from, i) ? found.get(i) : shorten(to, i, "@wanted" + i));
        }
        return List.of(imageOf(found), imageOf(wanted));
    }

    private String shorten(Literals row, int column, String variable) {
        // No number or time is this long.
        if (row.length(column) <= Math.max(100, LONGEST_ROW / row.count())) {
            return row.text(column);
        }
        if (!row.startsWith(column, '_') && !row.startsWith(column, 'X')) {
            script.statement("SET " + variable + " = NULL; SET " + variable + " = " + row.text(column));
            guard.require(script, variable + " IS NOT NULL", "a JSON document is longer than max_allowed_packet");
            return variable;
        }
        byte[] bytes = row.array();
        int start = row.start(column);
        int quote = start;
        while (bytes[quote] != '\'') {
            quote++;
        }
        long size = send(bytes, quote, start + row.length(column) - 1, variable);
        guard.require(
                script,
                "LENGTH(" + variable + ") <=> " + size,
                "a value of " + size + " bytes is longer than max_allowed_packet");
        if (row.startsWith(column, 'X')) {
            return variable;
        }
        String introducer = new String(bytes, start, quote - start, US_ASCII);
        return "CONVERT(" + variable + " USING " + introducer.substring(1, introducer.indexOf(' ')) + ")";
    }

    /** Returns the value's length in bytes. */
    private long send(byte[] literal, int openingQuote, int closingQuote, String variable) {
        boolean hex = literal[openingQuote - 1] == 'X';
        long size = 0;
        script.statement("SET " + variable + " = X''");
        for (int at = openingQuote + 1; at < closingQuote; ) {
            int end = (int) Math.min(closingQuote, (long) at + PIECE);
            int quotes = 0;
            for (int i = at; i < end; i++) {
                quotes += literal[i] == '\'' ? 1 : 0;
            }
            end += quotes % 2; // A doubled quote stays together.
            size += hex ? (end - at) / 2 : end - at - (quotes + 1) / 2;
            script.begin(Care.NONE)
                    .put("SET " + variable + " = CONCAT(" + variable + (hex ? ", X'" : ", '"))
                    .put(literal, at, end - at)
                    .put("')");
            script.end();
            at = end;
        }
        return size;
    }

    private static Literals imageOf(List<String> literals) {
        SqlBuffer bytes = new SqlBuffer();
        Literals image = new Literals();
        image.begin(0, literals.size());
        for (int i = 0; i < literals.size(); i++) {
            image.endColumn(i, bytes.put(literals.get(i)).length());
        }
        image.placeIn(bytes.array());
        return image;
    }
}
