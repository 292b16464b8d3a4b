package dev.tailrace.sql.script;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.mysql.MySqlNames;
import dev.tailrace.sql.mysql.MySqlValues;

/** A logged column, and the column to which a script writes it. Both may be the same. */
final class TargetColumn {
    private static final byte[] EQUALS = " = ".getBytes(US_ASCII);
    private static final byte[] IS_NULL = " IS NULL".getBytes(US_ASCII);

    /** Its place in the logged row. */
    final int index;

    final byte[] name;
    final boolean generated;
    private final DataType type;
    private final byte[] beforeLiteral;
    private final byte[] afterLiteral;
    private final boolean comparedAsBytes;

    TargetColumn(Column logged, Column target, boolean generated) {
        index = logged.index();
        type = logged.type();
        this.generated = generated;
        String quoted = MySqlNames.quote(target.name());
        name = quoted.getBytes(UTF_8);
        String[] around = exactComparison(quoted, type, target.type()).split("\0", -1);
        beforeLiteral = around[0].getBytes(UTF_8);
        afterLiteral = around[1].getBytes(UTF_8);
        comparedAsBytes = !around[0].startsWith("`");
    }

    /** Unlike a collation, it tells case, accents and trailing spaces apart. NUL, which no name has, stands for the literal. */
    private static String exactComparison(String column, DataType logged, DataType target) {
        String bytes = "CAST(" + column + " AS BINARY) = ";
        String label = "CAST(CONVERT(" + column + " USING utf8mb4) AS BINARY) = \0";
        return switch (logged.name()) {
            case ENUM -> label;
            case SET -> MySqlValues.isNumbered(logged) ? "CAST(" + column + " AS SIGNED) = \0" : label;
            case JSON -> bytes + "CAST(CAST(\0 AS JSON) AS BINARY)";
            case POINT, GEOMETRY, VECTOR -> bytes + "\0";
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT ->
                target.charset().isEmpty() || target.charset().equals(logged.charset())
                        ? bytes + "\0"
                        : bytes + "CAST(CONVERT(\0 USING " + target.charset() + ") AS BINARY)";
            default -> column + " = \0";
        };
    }

    /** No strict session stores it. */
    boolean isEnumError(Literals row) {
        return type.name() == TypeName.ENUM && row.startsWith(index, '0');
    }

    /** Whether an index could help with a plain comparison, but not with the exact one. */
    boolean needsLookup(Literals row) {
        return comparedAsBytes && type.name() != TypeName.JSON && row.startsWith(index, '_');
    }

    boolean isShortText() {
        return type.name() == TypeName.CHAR || type.name() == TypeName.VARCHAR;
    }

    void writeAssignment(Literals row, SqlBuffer out) {
        row.copy(index, out.put(name).put(EQUALS));
    }

    void writeMatch(Literals row, SqlBuffer out) {
        if (row.isNull(index)) {
            out.put(name).put(IS_NULL);
        } else if (isEnumError(row)) {
            writeAssignment(row, out);
        } else if (isRealZero(row)) {
            writeMatchOfZero(row.startsWith(index, '-'), out);
        } else {
            row.copy(index, out.put(beforeLiteral));
            out.put(afterLiteral);
        }
    }

    private boolean isRealZero(Literals row) {
        if (!row.startsWith(index, '0') && !row.startsWith(index, '-')) {
            return false;
        }
        return switch (type.name()) {
            case FLOAT -> Float.parseFloat(row.text(index)) == 0;
            case DOUBLE -> Double.parseDouble(row.text(index)) == 0;
            default -> false;
        };
    }

    /** The two zeros compare as equal, but differ as angles. Given an equation, MySQL would put the constant into ATAN2. */
    private void writeMatchOfZero(boolean negative, SqlBuffer out) {
        out.put(name)
                .put(" >= 0 AND ")
                .put(name)
                .put(" <= 0 AND ATAN2(")
                .put(name)
                .put(negative ? ", -1) < 0" : ", -1) > 0");
    }
}
