package dev.tailrace.schema.alter;

import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.Labels;
import dev.tailrace.schema.sql.Session;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A default or a generated column's expression, as a statement spells it. The server converts a constant to the
 * column's type, so a client's constant is known only where that plainly changes nothing.
 *
 * @param text as in {@link ColumnDetails}
 * @param quoted whether a constant is a string rather than a number
 */
public record DefaultSpec(ValueSource source, @Nullable String text, boolean quoted, Session session) {
    /** Keeps stored definitions small. */
    private static final int MAX_LENGTH = 16_000;

    public static DefaultSpec of(ValueSource source, Session session) {
        return new DefaultSpec(source, source == ValueSource.UNKNOWN ? null : "", false, session);
    }

    ColumnDetails detailsOf(ColumnDefinition column, @Nullable String collation) {
        String known = text == null || text.length() > MAX_LENGTH || text.indexOf('\uFFFD') >= 0 ? null : text;
        if (known != null && source == ValueSource.CONSTANT) {
            known = stored(known, column.type());
        }
        return new ColumnDetails(column.name(), source, known, collation);
    }

    private @Nullable String stored(String constant, DataType type) {
        boolean servers = session.provenance() == Session.Provenance.DESCRIPTION;
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, DECIMAL -> number(constant, type.scale());
            case BIT ->
                quoted
                        ? null
                        : constant.matches("0b[01]+")
                                ? new BigInteger(constant.substring(2), 2).toString()
                                : number(constant, 0);
            // The type may have a number of decimals, to which the server rounds.
            case FLOAT, DOUBLE -> servers || constant.length() <= 6 ? floatingPoint(constant, servers) : null;
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT ->
                isSpelledOut(constant, type) && (servers || (quoted && !constant.endsWith(" "))) ? constant : null;
            case ENUM, SET ->
                isSpelledOut(constant, type)
                                && (servers || (quoted && type.labels().contains(constant)))
                        ? constant
                        : null;
            case VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB ->
                quoted && Labels.isAscii(constant) && !constant.contains("?") ? constant : null;
            case DATE, DATETIME, TIME -> servers || isWrittenInFull(constant, type) ? constant : null;
            case YEAR, TIMESTAMP, UUID, INET4, INET6 -> servers ? constant : null;
            case BINARY, JSON, POINT, GEOMETRY, VECTOR -> null;
        };
    }

    /** The server prints a question mark for an emoji, and stores one for what a character set lacks. */
    private boolean isSpelledOut(String constant, DataType type) {
        boolean printed = session.provenance() == Session.Provenance.DESCRIPTION
                || session.provenance() == Session.Provenance.REWRITTEN;
        boolean mayBeMasked = printed && constant.contains("?") && CharacterSets.maxBytes(type.charset()) == 4;
        return !mayBeMasked && session.repertoire().test(type.charset(), constant);
    }

    private static boolean isWrittenInFull(String constant, DataType type) {
        String time = "\\d\\d:\\d\\d:\\d\\d" + (type.scale() == 0 ? "" : "\\.\\d{" + type.scale() + "}");
        String date = "\\d{4}-\\d\\d-\\d\\d";
        return constant.matches(
                type.name() == TypeName.DATE ? date : type.name() == TypeName.TIME ? time : date + " " + time);
    }

    private static @Nullable String floatingPoint(String constant, boolean servers) {
        String whole = number(constant, 0);
        return whole == null && servers ? constant : whole;
    }

    /** Null unless it has plain digits, and needs no rounding. */
    private static @Nullable String number(String constant, int scale) {
        try {
            boolean exponent = constant.indexOf('e') >= 0 || constant.indexOf('E') >= 0;
            return exponent
                    ? null
                    : new BigDecimal(constant)
                            .setScale(scale, RoundingMode.UNNECESSARY)
                            .toPlainString();
        } catch (NumberFormatException | ArithmeticException e) {
            return null;
        }
    }
}
