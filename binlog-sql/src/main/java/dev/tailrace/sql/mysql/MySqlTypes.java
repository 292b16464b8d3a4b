package dev.tailrace.sql.mysql;

import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sql.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Columns' types as one server spells them: the source's own, unless the server lacks that.
 *
 * @param collations all that the server has, with {@code utf8} spelled {@code utf8mb3}
 */
public record MySqlTypes(ServerVersion server, Set<String> collations) {
    private static final Pattern TYPE = Pattern.compile("(?s)(\\w+)(?:\\((.*)\\))?( unsigned)?.*?(?: COLLATE (\\w+))?");

    /** Older servers know only the short name, and newer ones may take it for another set. */
    public static String canonical(String collation) {
        return collation.replaceFirst("^utf8_", "utf8mb3_");
    }

    public boolean timestampsEndIn2038() {
        return !isMariaDbFrom(11, 5);
    }

    /** Labels in it are quoted for a session that reads backslash escapes. */
    public String of(Table table, Column column, @Nullable String collation) {
        DataType type = column.type();
        String name = type.name().name().toLowerCase(Locale.ROOT);
        String sign = type.unsigned() ? " unsigned" : "";
        String collate = type.charset().isEmpty()
                ? ""
                : " COLLATE "
                        + collationFor(
                                type.charset(), collation, table.primaryKey().contains(column));
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> name + sign;
            case DECIMAL -> name + "(" + type.length() + "," + type.scale() + ")" + sign;
            case BIT, CHAR, VARCHAR, BINARY, VARBINARY -> name + "(" + type.length() + ")" + collate;
            case TIME, DATETIME, TIMESTAMP -> name + "(" + type.scale() + ")";
            case ENUM, SET ->
                type.labels().stream()
                                .map(label -> "'" + label.replace("\\", "\\\\").replace("'", "''") + "'")
                                .collect(joining(",", name + "(", ")"))
                        + collate;
            case JSON -> server.mariaDb() ? "longtext COLLATE utf8mb4_bin" : name;
            case UUID -> isMariaDbFrom(10, 7) ? name : "char(36) COLLATE ascii_general_ci";
            case INET4, INET6 ->
                isMariaDbFrom(10, type.name() == TypeName.INET6 ? 5 : 10)
                        ? name
                        : "varchar(45) COLLATE ascii_general_ci";
            case VECTOR ->
                isMariaDbFrom(11, 7) || (!server.mariaDb() && server.atLeast(9, 0, 0))
                        ? name + "(" + type.length() + ")"
                        : "blob";
            default -> name + collate;
        };
    }

    /**
     * Whether a column of one type holds every value of the other unchanged. A strict session refuses a missing label.
     *
     * @param inKey whether it must also tell apart all that the other does
     */
    public static boolean holds(String actual, String wanted, boolean inKey) {
        Matcher has = TYPE.matcher(actual);
        Matcher needs = TYPE.matcher(wanted);
        if (!has.matches() || !needs.matches() || !collates(has.group(4), needs.group(4), inKey)) {
            return false;
        }
        DataType own = parse(has);
        DataType other = parse(needs);
        if (own.name().isInteger() && other.name().isInteger()) {
            return Sizes.signedBits(own) >= Sizes.signedBits(other) && (other.unsigned() || !own.unsigned());
        }
        boolean pads = own.name() == TypeName.CHAR || own.name() == TypeName.BINARY;
        if (Sizes.length(own) >= 0 && Sizes.length(other) >= 0 && (!pads || own.name() == other.name())) {
            return Sizes.isBinary(own) == Sizes.isBinary(other)
                    && (own.name() == TypeName.BINARY
                            ? own.length() == other.length()
                            : Sizes.length(own) >= Sizes.length(other));
        }
        return has.group(1).equals(needs.group(1))
                && switch (own.name()) {
                    case DECIMAL ->
                        own.scale() >= other.scale() && own.length() - own.scale() >= other.length() - other.scale();
                    case FLOAT, DOUBLE -> has.group(2) == null;
                    case YEAR -> true;
                    default -> own.length() >= other.length();
                };
    }

    private static boolean collates(@Nullable String own, @Nullable String other, boolean inKey) {
        if (own == null || other == null || canonical(own).equals(canonical(other))) {
            return true;
        }
        String charset = canonical(own).split("_", 2)[0];
        return (charset.equals("utf8mb4") || canonical(other).startsWith(charset + "_"))
                && (!inKey || own.endsWith("_nopad_bin") || own.endsWith("_0900_bin"));
    }

    private static DataType parse(Matcher type) {
        TypeName name = Stream.of(TypeName.values())
                .filter(known -> known.name().equalsIgnoreCase(type.group(1)))
                .findFirst()
                .orElse(TypeName.GEOMETRY);
        boolean sized = type.group(2) != null && type.group(2).matches("\\d+(,\\d+)?");
        String[] sizes = ((sized ? type.group(2) : "0") + ",0").split(",", -1);
        return new DataType(
                name, Integer.parseInt(sizes[0]), Integer.parseInt(sizes[1]), type.group(3) != null, "", List.of());
    }

    /** In a key, a stand-in must tell apart all that the source's collation does, which only bytes are sure to. */
    private String collationFor(String charset, @Nullable String wanted, boolean inKey) {
        String own = wanted == null ? "" : canonical(wanted);
        List<String> choices = new ArrayList<>(List.of(charset.equals("binary") ? "binary" : own));
        if (own.endsWith("_ci") && !inKey) {
            choices.addAll(List.of(charset + "_unicode_520_ci", charset + "_general_ci"));
        }
        choices.addAll(List.of(charset + "_nopad_bin", charset + "_0900_bin"));
        if (inKey) {
            choices.addAll(List.of("utf8mb4_nopad_bin", "utf8mb4_0900_bin"));
        }
        choices.add(charset + "_bin");
        String chosen =
                choices.stream().filter(collations::contains).findFirst().orElse("utf8mb4_bin");
        boolean knowsLongName = server.mariaDb() ? server.atLeast(10, 6, 1) : server.atLeast(8, 0, 30);
        return knowsLongName ? chosen : chosen.replaceFirst("^utf8mb3_", "utf8_");
    }

    private boolean isMariaDbFrom(int major, int minor) {
        return server.mariaDb() && server.atLeast(major, minor, 0);
    }
}
