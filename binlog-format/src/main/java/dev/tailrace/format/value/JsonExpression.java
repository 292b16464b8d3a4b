package dev.tailrace.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.schema.sql.Sql;
import java.util.StringJoiner;

/**
 * The SQL that builds a JSON document which its own text would not: MySQL reads a decimal as a double and a time as a
 * string, and may get the last digits of a double wrong. The document must have been printed, which finds any damage.
 */
final class JsonExpression {
    /** Up to here the parser divides one exact number by another. */
    private static final int EXACTLY_PARSED_CHARACTERS = 15;

    private JsonExpression() {}

    static boolean isNeededFor(JsonNode node) {
        if (node.isObject() || node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                if (isNeededFor(node.child(i))) {
                    return true;
                }
            }
            return false;
        }
        StoredJson scalar = (StoredJson) node;
        if (scalar.type != StoredJson.DOUBLE) {
            return scalar.type == StoredJson.OPAQUE;
        }
        String digits = JsonDouble.spell(doubleIn(scalar), true);
        return digits.length() > EXACTLY_PARSED_CHARACTERS || digits.indexOf('e') >= 0;
    }

    static String of(JsonNode document, Dialect server) {
        return "CAST(" + sqlOf(document, server) + " AS JSON)";
    }

    private static String sqlOf(JsonNode node, Dialect server) {
        if (!isNeededFor(node)) {
            return parsed(node, server);
        }
        if (!node.isObject() && !node.isArray()) {
            return sqlOfScalar((StoredJson) node, server);
        }
        StringJoiner call = new StringJoiner(", ", node.isObject() ? "JSON_OBJECT(" : "JSON_ARRAY(", ")");
        for (int i = 0; i < node.size(); i++) {
            if (node.isObject()) {
                ByteReader key = node.key(i);
                call.add(Sql.literal("utf8mb4", key.bytes(key.remaining())));
            }
            call.add(sqlOf(node.child(i), server));
        }
        return call.toString();
    }

    /** A binary string becomes the text that it prints as. */
    private static String sqlOfScalar(StoredJson scalar, Dialect server) {
        if (scalar.type == StoredJson.DOUBLE) {
            return Sql.literal(doubleIn(scalar));
        }
        int type = scalar.data().uint8();
        String text = new String(JsonPrinter.text(scalar, server), UTF_8).replace('"', '\'');
        if (type == StorageType.DECIMAL.code) {
            return text.indexOf('.') < 0 ? "CAST(" + text + " AS DECIMAL(65))" : text;
        }
        if (type == StorageType.OLD_DATETIME.code || type == StorageType.OLD_TIMESTAMP.code) {
            return "CAST(" + text + " AS DATETIME(6))";
        }
        if (type == StorageType.OLD_TIME.code) {
            return "CAST(" + text + " AS TIME(6))";
        }
        return type == StorageType.DATE.code ? "CAST(" + text + " AS DATE)" : parsed(scalar, server);
    }

    private static String parsed(JsonNode node, Dialect server) {
        return "CAST(" + Sql.literal("utf8mb4", JsonPrinter.text(node, server)) + " AS JSON)";
    }

    private static double doubleIn(StoredJson scalar) {
        return Double.longBitsToDouble(scalar.data().int64());
    }
}
