package dev.tailrace.engine.condition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.engine.condition.Operand.Literal;
import dev.tailrace.engine.condition.Operand.Literal.Kind;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads literals by the type of one column. Where the server would convert one to another type, it is refused. */
final class Literals {
    private static final Pattern YEAR = Pattern.compile("0|[1-9]\\d{3}|0000");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Column column;
    private final DataType type;
    private final Family family;

    Literals(Column column) {
        this.column = column;
        type = column.type();
        family = Family.of(column);
    }

    Value value(Literal literal, Operator operator) {
        Value value = switch (literal.kind()) {
            case NUMBER, NUMBER_WITH_EXPONENT -> number(literal);
            case BITS ->
                type.name() == TypeName.BIT ? new Value().unsigned(Long.parseUnsignedLong(literal.text(), 2)) : null;
            case HEX -> family == Family.BYTES ? new Value().bytes(bytes(literal)) : null;
            case STRING -> string(literal);
            case NULL -> null;
        };
        if (value == null) {
            throw misfit(literal);
        }
        if (operator.isEquality()) {
            refuseIfNeverEqual(literal);
        }
        return value;
    }

    LikePattern pattern(Literal literal, char escape) {
        if (literal.kind() != Kind.STRING && !(literal.kind() == Kind.HEX && family == Family.BYTES)) {
            throw misfit(literal);
        }
        byte[] pattern = bytes(literal);
        if (pattern.length > LikePattern.MAX_BYTES) {
            throw literal.refused("the pattern for " + Family.describe(column) + " has more than "
                    + LikePattern.MAX_BYTES + " bytes. Shorten it.");
        }
        return new LikePattern(pattern, escape, family != Family.BYTES);
    }

    private @Nullable Value number(Literal literal) {
        String text = literal.text();
        return switch (family) {
            // With an exponent the server would compare doubles, which round large integers.
            case EXACT -> literal.kind() == Kind.NUMBER ? new Value().number(new BigDecimal(text), type.scale()) : null;
            case APPROXIMATE -> new Value().approximate(Double.parseDouble(text));
            // The server would take 24 for 2024.
            case YEAR -> YEAR.matcher(text).matches() ? new Value().number(Long.parseLong(text)) : null;
            default -> null;
        };
    }

    private @Nullable Value string(Literal literal) {
        String text = literal.text();
        return switch (family) {
            case TEXT, BYTES, LABELS -> new Value().bytes(bytes(literal));
            case DATE -> TemporalLiterals.date(text);
            case TIMESTAMP -> TemporalLiterals.timestamp(text);
            case TIME -> TemporalLiterals.time(text, type.scale());
            case UUID ->
                UUID.matcher(text).matches()
                        ? new Value().bytes(text.toLowerCase(Locale.ROOT).getBytes(UTF_8))
                        : null;
            case INET4, INET6 -> {
                byte[] address = Addresses.parse(type.name(), text);
                yield address == null ? null : new Value().bytes(address);
            }
            default -> null;
        };
    }

    /** These look as if they could match. Under != they would let through the very rows that are meant. */
    private void refuseIfNeverEqual(Literal literal) {
        String text = literal.text();
        String reason = switch (type.name()) {
            case FLOAT ->
                (double) (float) Double.parseDouble(text) == Double.parseDouble(text)
                        ? null
                        : "it holds only the nearest binary fraction. Use BETWEEN.";
            case BINARY ->
                bytes(literal).length == type.length()
                        ? null
                        : "its values are padded with zeros to " + type.length() + " bytes. Write them all.";
            case CHAR -> text.endsWith(" ") ? "its values lose their trailing spaces. Remove those." : null;
            // The empty string is what a lenient server stores for a value that is no label.
            case ENUM ->
                text.isEmpty() || type.labels().contains(text)
                        ? null
                        : "it has no such label. Write one as it is declared, in the same letter case.";
            case SET ->
                text.isEmpty() || areMembersInOrder(text)
                        ? null
                        : "it has no such labels. Write them as they are declared and in that order, with only commas between.";
            default -> null;
        };
        if (reason != null) {
            throw literal.refused(Family.describe(column) + " can never equal the value, because " + reason);
        }
    }

    private boolean areMembersInOrder(String text) {
        List<String> rest = type.labels();
        for (String member : text.split(",", -1)) {
            int index = rest.indexOf(member);
            if (index < 0) {
                return false;
            }
            rest = rest.subList(index + 1, rest.size());
        }
        return true;
    }

    private static byte[] bytes(Literal literal) {
        return literal.kind() == Kind.HEX
                ? HexFormat.of().parseHex(literal.text())
                : literal.text().getBytes(UTF_8);
    }

    private ConfigurationException misfit(Literal literal) {
        return literal.refused(
                "the value does not suit " + Family.describe(column) + ". Write " + family.literal + ".");
    }
}
