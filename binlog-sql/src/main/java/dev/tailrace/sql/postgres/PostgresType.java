package dev.tailrace.sql.postgres;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.sql.Sizes;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types whose binary form we write. */
public enum PostgresType {
    BOOLEAN("boolean", 16, 1000),
    SMALLINT("smallint", 21, 1005),
    INTEGER("integer", 23, 1007),
    BIGINT("bigint", 20, 1016),
    NUMERIC("numeric", 1700, 1231),
    REAL("real", 700, 1021),
    DOUBLE("double precision", 701, 1022),
    TEXT("text", 25, 1009),
    BYTEA("bytea", 17, 1001),
    DATE("date", 1082, 1182),
    TIMESTAMP("timestamp without time zone", 1114, 1115),
    TIMESTAMPTZ("timestamp with time zone", 1184, 1185),
    INTERVAL("interval", 1186, 1187),
    JSON("json", 114, 199),
    JSONB("jsonb", 3802, 3807),
    UUID("uuid", 2950, 2951),
    INET("inet", 869, 1041),
    TEXT_ARRAY("text[]", 1009, 0),
    REAL_ARRAY("real[]", 1021, 0);

    private static final Pattern SIZES = Pattern.compile("\\((\\d+)(?:,(\\d+))?\\)");

    private final String sql;
    private final int oid;
    private final int arrayOid;

    PostgresType(String sql, int oid, int arrayOid) {
        this.sql = sql;
        this.oid = oid;
        this.arrayOid = arrayOid;
    }

    public String sql() {
        return sql;
    }

    public int oid() {
        return oid;
    }

    public int arrayOid() {
        return arrayOid;
    }

    /** Its type as an array's element. No array holds arrays, so those go as text. */
    public PostgresType asElement() {
        return arrayOid == 0 ? TEXT : this;
    }

    /** The type that a column gets unless the user chooses another, as {@code format_type} spells it. */
    public static String defaultFor(DataType type) {
        int bits = Sizes.signedBits(type);
        if (bits > 0) {
            return bits <= 16 ? SMALLINT.sql : bits <= 32 ? INTEGER.sql : bits <= 64 ? BIGINT.sql : "numeric(20,0)";
        }
        return switch (type.name()) {
            case DECIMAL -> "numeric(" + type.length() + "," + type.scale() + ")";
            case FLOAT -> REAL.sql;
            case DOUBLE -> DOUBLE.sql;
            case DATE -> DATE.sql;
            case DATETIME -> TIMESTAMP.sql;
            case TIMESTAMP -> TIMESTAMPTZ.sql;
            case TIME -> INTERVAL.sql;
            case SET -> TEXT_ARRAY.sql;
            case JSON -> JSONB.sql;
            case UUID -> UUID.sql;
            case INET4, INET6 -> INET.sql;
            case VECTOR -> REAL_ARRAY.sql;
            case POINT, GEOMETRY -> BYTEA.sql;
            default -> Sizes.isBinary(type) || type.charset().equals("binary") ? BYTEA.sql : TEXT.sql;
        };
    }

    /** @param declared as {@code format_type} spells it */
    public static Optional<PostgresType> of(String declared) {
        String bare = SIZES.matcher(declared).replaceFirst("").replaceFirst("^character varying$", "text");
        return Stream.of(values()).filter(type -> type.sql.equals(bare)).findFirst();
    }

    /** Whether a column of the declared type can take the source's values: each either unchanged, or not at all. */
    public static boolean holds(String declared, DataType source) {
        PostgresType own = of(declared).orElse(null);
        PostgresType usual = of(defaultFor(source)).orElseThrow();
        Matcher sizes = SIZES.matcher(declared);
        int size = sizes.find() ? Integer.parseInt(sizes.group(1)) : Integer.MAX_VALUE;
        int scale =
                size == Integer.MAX_VALUE ? size / 2 : sizes.group(2) == null ? 0 : Integer.parseInt(sizes.group(2));
        int bits = Sizes.signedBits(source);
        return own != null
                && switch (own) {
                    case BOOLEAN -> bits > 0 && bits <= Long.SIZE;
                    case SMALLINT, INTEGER, BIGINT -> bits > 0 && own.compareTo(usual) >= 0;
                    case NUMERIC ->
                        bits > 0
                                ? size - scale >= Math.ceil((bits - 1) * Math.log10(2))
                                : own == usual
                                        && scale >= source.scale()
                                        && size - scale >= source.length() - source.scale();
                    case DOUBLE -> usual == REAL || usual == DOUBLE;
                    case TEXT ->
                        size == Integer.MAX_VALUE
                                ? usual != BYTEA
                                : Sizes.isText(source) && size >= Sizes.length(source);
                    case BYTEA -> usual == BYTEA || usual == TEXT || usual == JSONB;
                    case JSON, JSONB -> usual == JSONB || Sizes.isText(source);
                    default -> own == usual && size >= source.scale();
                };
    }
}
