package dev.tailrace.json.debezium;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.json.debezium.DebeziumOptions.Binary;
import dev.tailrace.json.debezium.DebeziumOptions.Dates;
import dev.tailrace.json.debezium.DebeziumOptions.UnsignedBigint;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** The type that Debezium gives each column. {@link ColumnValues} fills them. */
final class ColumnShapes {
    private static final String TIME = "io.debezium.time.";
    private static final String CONNECT = "org.apache.kafka.connect.data.";
    private static final int UNSIGNED_BIGINT_DIGITS = 20;
    private static final Shape.Field SRID = Shape.INT32.orNull().as("srid");
    private static final Shape POINT = Shape.struct(
                    "io.debezium.data.geometry.Point",
                    1,
                    Shape.FLOAT64.as("x"),
                    Shape.FLOAT64.as("y"),
                    Shape.BYTES.orNull().as("wkb"),
                    SRID)
            .withDoc("Geometry (POINT)");
    private static final Shape GEOMETRY = Shape.struct(
                    "io.debezium.data.geometry.Geometry",
                    2,
                    Shape.BYTES.as("wkb"),
                    SRID,
                    Shape.of(Shape.Type.MAP, Shape.STRING, Shape.STRING)
                            .orNull()
                            .as("extensions"))
            .withDoc("Geometry")
            .orNull();

    private final DebeziumOptions options;
    private final ColumnDefaults defaults;

    ColumnShapes(DebeziumOptions options) {
        this.options = options;
        defaults = new ColumnDefaults(options);
    }

    Shape struct(String name, Table table, List<Column> columns) {
        TableDetails details = options.columnDefaults() ? table.details() : TableDetails.UNKNOWN;
        Shape.Field[] fields = new Shape.Field[columns.size()];
        for (int i = 0; i < fields.length; i++) {
            Column column = columns.get(i);
            Shape shape = of(column.type()).withDefault(defaults.of(table, column, details.column(column.name())));
            fields[i] = (column.nullable() ? shape.orNull() : shape).as(column.name());
        }
        return Shape.struct(name, null, fields);
    }

    static Shape oneOf(List<String> labels) {
        return labelled("io.debezium.data.Enum", labels);
    }

    private Shape of(DataType type) {
        return switch (type.name()) {
            case TINYINT -> type.unsigned() ? Shape.INT16 : Shape.INT8;
            case SMALLINT -> type.unsigned() ? Shape.INT32 : Shape.INT16;
            case MEDIUMINT -> Shape.INT32;
            case INT -> type.unsigned() ? Shape.INT64 : Shape.INT32;
            case BIGINT ->
                type.unsigned() && options.unsignedBigint() == UnsignedBigint.PRECISE
                        ? decimal(UNSIGNED_BIGINT_DIGITS, 0)
                        : Shape.INT64;
            case DECIMAL ->
                switch (options.decimals()) {
                    case PRECISE -> decimal(type.length(), type.scale());
                    case STRING -> Shape.STRING;
                    case DOUBLE -> Shape.FLOAT64;
                };
            case FLOAT -> Shape.FLOAT32;
            case DOUBLE -> Shape.FLOAT64;
            case BIT ->
                type.length() == 1
                        ? Shape.BOOLEAN
                        : Shape.BYTES.named("io.debezium.data.Bits").withParameter("length", type.length());
            case YEAR -> Shape.INT32.named(TIME + "Year");
            case TIME -> time();
            case DATE -> orText(date());
            case DATETIME -> orText(dateTime(type));
            case TIMESTAMP -> orText(Shape.STRING.named(TIME + "ZonedTimestamp"));
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT, INET4, INET6 -> Shape.STRING;
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB ->
                options.binary() == Binary.BYTES ? Shape.BYTES : Shape.STRING;
            case ENUM -> oneOf(type.labels());
            case SET -> labelled("io.debezium.data.EnumSet", type.labels());
            case JSON -> Shape.STRING.named("io.debezium.data.Json");
            case UUID -> Shape.STRING.named("io.debezium.data.Uuid");
            case POINT -> POINT;
            case GEOMETRY -> GEOMETRY;
            case VECTOR -> Shape.FLOAT32.array().named("io.debezium.data.FloatVector");
        };
    }

    private Shape date() {
        return switch (options.timePrecision()) {
            case CONNECT -> Shape.INT32.named(CONNECT + "Date");
            case ISOSTRING -> Shape.STRING.named(TIME + "IsoDate");
            case ADAPTIVE, MICROSECONDS, NANOSECONDS -> Shape.INT32.named(TIME + "Date");
        };
    }

    private Shape time() {
        return switch (options.timePrecision()) {
            case CONNECT -> Shape.INT32.named(CONNECT + "Time");
            case ISOSTRING -> Shape.STRING.named(TIME + "IsoTime");
            case ADAPTIVE, MICROSECONDS -> Shape.INT64.named(TIME + "MicroTime");
            case NANOSECONDS -> Shape.INT64.named(TIME + "NanoTime");
        };
    }

    private Shape dateTime(DataType type) {
        return switch (options.timePrecision()) {
            case CONNECT -> Shape.INT64.named(CONNECT + "Timestamp");
            case ISOSTRING -> Shape.STRING.named(TIME + "IsoTimestamp");
            case ADAPTIVE, MICROSECONDS ->
                Shape.INT64.named(TIME + (options.timePrecision().countsMillis(type) ? "Timestamp" : "MicroTimestamp"));
            case NANOSECONDS -> Shape.INT64.named(TIME + "NanoTimestamp");
        };
    }

    private Shape orText(Shape date) {
        return options.dates() == Dates.STRING ? Shape.STRING : date;
    }

    private static Shape decimal(int precision, int scale) {
        return Shape.BYTES
                .named(CONNECT + "Decimal")
                .withParameter("scale", scale)
                .withParameter("connect.decimal.precision", precision);
    }

    private static Shape labelled(String name, List<String> labels) {
        StringJoiner allowed = new StringJoiner(",");
        for (String label : labels) {
            allowed.add(label.replace("\\", "\\\\").replace(",", "\\,"));
        }
        return Shape.STRING.named(name).withParameter("allowed", allowed);
    }
}
