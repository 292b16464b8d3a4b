package dev.tailrace.engine.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;

/**
 * Writes a column's value as the tokens from which databind makes a component. It refuses the pairs of types on which
 * databind would guess: left alone, that reads 200 as the byte -56, 2 as true, and text as Base64.
 */
public final class ColumnTokens {
    private static final int UUID_LENGTH = 36;

    private ColumnTokens() {}

    /**
     * @param value as {@code Row.get} gives it
     * @throws IllegalArgumentException if the types do not go together
     * @throws ArithmeticException if a number does not fit
     * @throws IOException if a document is not JSON
     */
    public static void write(Column column, Object value, JavaType component, TokenBuffer out) throws IOException {
        Class<?> boxed = MethodType.methodType(component.getRawClass()).wrap().returnType();
        if (value instanceof String text) {
            if (boxed == String.class) {
                out.writeString(text);
            } else {
                writeText(column.type().name(), text, component, out);
            }
        } else if (value instanceof Float || value instanceof Double) {
            require(boxed == Double.class || boxed == value.getClass());
            out.writeNumber(((Number) value).doubleValue());
        } else if (value instanceof Number number) {
            writeExactNumber(new BigDecimal(number.toString()), boxed, out);
        } else if (value instanceof List<?> labels) {
            require(component.isCollectionLikeType() && takesLabels(component.getContentType()));
            out.writeArray(labels.toArray(String[]::new), 0, labels.size());
        } else if (value instanceof float[] vector) {
            require(boxed == float[].class);
            out.writeStartArray();
            for (float dimension : vector) {
                out.writeNumber(dimension);
            }
            out.writeEndArray();
        } else {
            require(boxed.isInstance(value));
            out.writeEmbeddedObject(value);
        }
    }

    /** The name of a type that holds whatever the column does. */
    public static String safeType(Column column) {
        return switch (column.type().name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, YEAR -> "Long";
            case BIGINT -> column.type().unsigned() ? "BigInteger" : "Long";
            case BIT -> "BigInteger";
            case DECIMAL -> "BigDecimal";
            case FLOAT, DOUBLE -> "Double";
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB -> "byte[]";
            case SET -> "List<String>";
            case POINT, GEOMETRY -> "Geometry";
            case VECTOR -> "float[]";
            default -> "String";
        };
    }

    private static void writeExactNumber(BigDecimal number, Class<?> type, TokenBuffer out) throws IOException {
        if (type == BigDecimal.class) {
            out.writeNumber(number);
        } else if (type == BigInteger.class) {
            out.writeNumber(number.toBigIntegerExact());
        } else if (type == Long.class) {
            out.writeNumber(number.longValueExact());
        } else if (type == Integer.class) {
            out.writeNumber(number.intValueExact());
        } else if (type == Short.class) {
            out.writeNumber(number.shortValueExact());
        } else if (type == Byte.class) {
            out.writeNumber(number.byteValueExact());
        } else {
            require(type == Boolean.class && (number.signum() == 0 || number.compareTo(BigDecimal.ONE) == 0));
            out.writeBoolean(number.signum() != 0);
        }
    }

    private static void writeText(TypeName column, String text, JavaType component, TokenBuffer out)
            throws IOException {
        Class<?> type = component.getRawClass();
        switch (column) {
            case DATE, DATETIME, TIMESTAMP, TIME -> out.writeString(iso(column, text, type));
            default -> {
                if (isDocument(component)) {
                    writeDocument(text, out);
                } else {
                    // Databind would trim the text, and read a shorter UUID as Base64.
                    require(type == UUID.class ? text.length() == UUID_LENGTH : component.isEnumType());
                    require(!text.isEmpty() && text.equals(text.trim()));
                    out.writeString(text);
                }
            }
        }
    }

    /** A DATETIME has no zone and so is no instant, and the day of a TIMESTAMP depends on a zone. */
    private static String iso(TypeName column, String text, Class<?> type) {
        if (column == TypeName.TIME && type == Duration.class) {
            return text.replaceFirst("(-?)(\\d+):(\\d+):(.+)", "$1PT$2H$3M$4S");
        }
        require(
                switch (column) {
                    case DATE -> type == LocalDate.class;
                    case DATETIME -> type == LocalDateTime.class;
                    case TIMESTAMP -> type == Instant.class || type == OffsetDateTime.class;
                    default -> type == LocalTime.class;
                });
        return text.replace(' ', 'T');
    }

    /** The component decides, not the column, because MariaDB's JSON is LONGTEXT. */
    private static boolean isDocument(JavaType component) {
        return component.isRecordType()
                || component.isTypeOrSubTypeOf(JsonNode.class)
                || component.isMapLikeType()
                || component.isCollectionLikeType();
    }

    private static void writeDocument(String text, TokenBuffer out) throws IOException {
        try (JsonParser document = StrictDatabind.parse(text)) {
            require(document.nextToken() != null);
            out.copyCurrentStructure(document);
            require(document.nextToken() == null);
        }
    }

    private static boolean takesLabels(JavaType element) {
        return element.hasRawClass(String.class) || element.isEnumType();
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("The value does not fit the component.");
        }
    }
}
