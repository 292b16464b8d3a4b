package dev.tailrace.sql.script;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.mysql.MySqlLiterals;
import dev.tailrace.sql.mysql.MySqlNames;
import dev.tailrace.sql.script.ClientScript.Care;
import java.util.List;
import java.util.stream.Stream;

/** Writes the INSERT, UPDATE or DELETE that takes one row of a table from one image to another. For one thread. */
public final class RowStatements {
    private static final byte[] COMMA = ", ".getBytes(US_ASCII);
    private static final byte[] AND = " AND ".getBytes(US_ASCII);
    private static final byte[] LIMIT = " LIMIT 1".getBytes(US_ASCII);

    /** @param index its place in the logged row, or -1 */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Clock(int index, byte[] keep) {}

    private final ClientScript script;
    private final Guard guard;
    private final boolean guarded;
    private final Care care;
    private final boolean lacksDefault;
    private final TargetColumn[] written;
    private final TargetColumn[] key;
    private final TargetColumn[] besidesKey;
    private final Clock[] clocks;
    private final byte[] insertInto;
    private final byte[] beforeValues;
    private final byte[] afterValues;
    private final byte[] update;
    private final byte[] deleteFrom;
    private final byte[] selectFrom;
    private final byte[] where;
    private final byte[] stillDefault;

    public RowStatements(TargetTable table, ClientScript script, Guard guard) {
        this.script = script;
        this.guard = guard;
        String condition = guard.condition();
        guarded = !condition.isEmpty();
        lacksDefault = table.lacksDefault();
        String name = MySqlNames.quote(table.target().name());
        care = Care.forNames(
                name + table.target().columns().stream().map(Column::name).collect(joining()));
        List<TargetColumn> columns = table.columns();
        List<Integer> keyIndexes = table.key().stream().map(Column::index).toList();
        written = columns.stream().filter(column -> !column.generated).toArray(TargetColumn[]::new);
        key = columns.stream()
                .filter(column -> keyIndexes.contains(column.index))
                .toArray(TargetColumn[]::new);
        besidesKey = Stream.of(written)
                .filter(column -> !keyIndexes.contains(column.index))
                .toArray(TargetColumn[]::new);
        clocks = table.clocks().stream().map(clock -> clockOf(clock, table)).toArray(Clock[]::new);
        insertInto = bytes("INSERT INTO " + name + " (");
        beforeValues = bytes(guarded ? ") SELECT " : ") VALUES (");
        afterValues = bytes(guarded ? " FROM DUAL WHERE " + condition : ")");
        update = bytes("UPDATE " + name + " SET ");
        deleteFrom = bytes("DELETE FROM " + name);
        where = bytes(" WHERE " + condition);
        selectFrom = bytes(" EXISTS (SELECT 1 FROM " + name);
        stillDefault = bytes(table.stillUntouched());
    }

    private static Clock clockOf(String name, TargetTable table) {
        List<Column> logged = table.loggedAs(List.of(name));
        String quoted = MySqlNames.quote(name);
        return new Clock(logged.isEmpty() ? -1 : logged.get(0).index(), bytes(", " + quoted + " = " + quoted));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    /**
     * @param from has no columns for an INSERT
     * @param to has no columns for a DELETE
     */
    public void write(Literals from, Literals to) {
        boolean inserts = from.count() == 0;
        if (!inserts && to.count() > 0 && !changesAny(from, to)) {
            return;
        }
        boolean lenient = (inserts && lacksDefault) || hasEnumError(to);
        if (lenient) {
            script.statement("SET " + MySqlLiterals.SESSION);
        }
        if (LongValues.areIn(from) || LongValues.areIn(to)) {
            List<Literals> shortened = new LongValues(script, guard).shorten(from, to);
            writeStatement(shortened.get(0), shortened.get(1));
        } else {
            writeStatement(from, to);
        }
        guard.confirm(script, inserts ? to : from);
        if (lenient) {
            script.statement("SET " + ScriptSession.STRICT);
        }
    }

    /** Has the guard confirm that the table holds this row; or else, that it holds none with its key. */
    public void writeCheck(Literals row, boolean present) {
        Literals sought = LongValues.areIn(row)
                ? new LongValues(script, guard).shorten(row, new Literals()).get(0)
                : row;
        SqlBuffer out = script.begin(care).put("SELECT 1 INTO @met FROM DUAL WHERE" + (present ? "" : " NOT"));
        writeWhere(sought, present, out.put(selectFrom));
        out.put(')');
        script.end();
        guard.confirm(script, row);
    }

    private boolean changesAny(Literals from, Literals to) {
        for (TargetColumn column : written) {
            if (changes(column.index, from, to)) {
                return true;
            }
        }
        return false;
    }

    private static boolean changes(int column, Literals from, Literals to) {
        return to.has(column) && !to.sameAs(from, column);
    }

    private boolean hasEnumError(Literals row) {
        for (int i = 0; i < written.length && row.count() > 0; i++) {
            if (written[i].isEnumError(row)) {
                return true;
            }
        }
        return false;
    }

    private void writeStatement(Literals from, Literals to) {
        SqlBuffer out = script.begin(care);
        if (from.count() == 0) {
            writeInsert(to, out);
        } else if (to.count() == 0) {
            writeWhere(from, guarded, out.put(deleteFrom));
            out.put(stillDefault);
        } else {
            writeAssignments(from, to, out.put(update));
            writeWhere(from, guarded, out);
        }
        if (from.count() > 0 && !hasKey(from)) {
            out.put(LIMIT); // Rows may be equal.
        }
        script.end();
    }

    private void writeInsert(Literals row, SqlBuffer out) {
        int start = out.put(insertInto).length();
        for (TargetColumn column : written) {
            if (row.has(column.index)) {
                separate(out, start, COMMA).put(column.name);
            }
        }
        start = out.put(beforeValues).length();
        for (TargetColumn column : written) {
            if (row.has(column.index)) {
                row.copy(column.index, separate(out, start, COMMA));
            }
        }
        out.put(afterValues);
    }

    private void writeAssignments(Literals from, Literals to, SqlBuffer out) {
        int start = out.length();
        for (TargetColumn column : written) {
            if (changes(column.index, from, to)) {
                column.writeAssignment(to, separate(out, start, COMMA));
            }
        }
        for (Clock clock : clocks) {
            if (clock.index < 0 || !changes(clock.index, from, to)) {
                out.put(clock.keep);
            }
        }
    }

    private void writeWhere(Literals row, boolean whole, SqlBuffer out) {
        int start = guarded ? -1 : out.length() + where.length;
        out.put(where);
        boolean keyed = hasKey(row);
        for (TargetColumn column : key) {
            writeMatch(column, true, row, out, start);
        }
        for (int i = 0; i < besidesKey.length && (whole || !keyed); i++) {
            writeMatch(besidesKey[i], !keyed && besidesKey[i].isShortText(), row, out, start);
        }
    }

    private static void writeMatch(TargetColumn column, boolean mayBeIndexed, Literals row, SqlBuffer out, int start) {
        if (row.has(column.index)) {
            if (mayBeIndexed && column.needsLookup(row)) {
                column.writeAssignment(row, separate(out, start, AND));
            }
            column.writeMatch(row, separate(out, start, AND));
        }
    }

    private boolean hasKey(Literals row) {
        for (TargetColumn column : key) {
            if (!row.has(column.index)) {
                return false;
            }
        }
        return key.length > 0;
    }

    private static SqlBuffer separate(SqlBuffer out, int listStart, byte[] separator) {
        return out.length() == listStart ? out : out.put(separator);
    }
}
