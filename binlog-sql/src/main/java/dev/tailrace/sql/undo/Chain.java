package dev.tailrace.sql.undo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.script.ClientScript;
import dev.tailrace.sql.script.ClientScript.Care;
import dev.tailrace.sql.script.Guard;
import dev.tailrace.sql.script.Literals;
import dev.tailrace.sql.script.TargetTable;

/**
 * Makes a script all or nothing, though the client may go on after an error, as it does with {@code --force} or
 * {@code source}. Every statement acts only while {@code @ok} is true, and the next keeps it so only if just one row was
 * changed. After an error ROW_COUNT() is -1, and after a reconnection {@code @ok} is NULL. {@code @row} names what was
 * tried last.
 */
final class Chain implements Guard {
    private static final byte[] OPEN = "SET @row = IF(@ok, ".getBytes(US_ASCII);
    private static final byte[] CLOSE = ", @row), @ok = @ok AND ROW_COUNT() = 1".getBytes(US_ASCII);

    private final RowLabel label;

    Chain(TargetTable table) {
        label = new RowLabel(table);
    }

    @Override
    public String condition() {
        return "@ok";
    }

    @Override
    public void confirm(ClientScript script, Literals row) {
        SqlBuffer out = script.begin(Care.NONE).put(OPEN);
        label.write(row, out);
        out.put(CLOSE);
        script.end();
    }

    @Override
    public void require(ClientScript script, String condition, String otherwise) {
        check(script, condition, otherwise);
    }

    /** In two statements, so that an error in the condition counts as a failure. */
    static void check(ClientScript script, String condition, String otherwise) {
        script.statement("SELECT 1 INTO @met FROM DUAL WHERE @ok AND (" + condition + ")");
        script.begin(Care.NONE).put(OPEN).put(ClientScript.message(otherwise)).put(CLOSE);
        script.end();
    }
}
