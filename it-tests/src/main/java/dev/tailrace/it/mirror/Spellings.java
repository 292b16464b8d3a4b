package dev.tailrace.it.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.support.Unchecked;
import org.jspecify.annotations.Nullable;

/** Expressions with which MySQL and PostgreSQL spell a value alike, by the {@code data_type} of its source column. */
final class Spellings {
    private static final String NUMBER = "(tiny|small|medium|big)?int|decimal|year|bit";
    private static final String TIME = "date|datetime|timestamp|time";
    private static final String BYTES = "\\w*binary|\\w*blob|vector";
    private static final String SPATIAL = "geometry|point";

    private Spellings() {}

    static String inMySql(String column, String type) {
        if (type.matches(NUMBER)) {
            return "CAST(" + column + " + 0 AS CHAR)";
        } else if (type.matches("float|double")) {
            return column + " * 1e0"; // As a string, MySQL would round it to 22 characters.
        } else if (type.matches(TIME + "|json|uuid|inet.")) {
            return "CONVERT(" + column + " USING utf8mb4)";
        } else if (type.matches(SPATIAL)) {
            return "HEX(SUBSTRING(" + column + ", 5))";
        }
        return "HEX(" + (type.matches(BYTES) ? column : "CONVERT(" + column + " USING utf8mb4)") + ")";
    }

    static String inPostgres(String column, String type, String ownType) {
        if (ownType.equals("bytea")) {
            return "upper(encode(" + column + ", 'hex'))";
        } else if (type.matches("float|double")) {
            return column + "::float8::text";
        } else if (type.matches("inet.")) {
            return "host(" + column + ")";
        } else if (type.matches(NUMBER + "|" + TIME + "|json|uuid")) {
            return column + "::text";
        }
        return "upper(encode(convert_to(" + (type.equals("set") ? "array_to_string(" + column + ", ',')" : column)
                + ", 'UTF8'), 'hex'))";
    }

    static String normalise(@Nullable String value, String type) {
        if (value == null) {
            return "NULL";
        } else if (type.matches("float|double")) {
            return Double.valueOf(value).toString();
        } else if (type.matches(TIME)) {
            String zero = type.equals("date") ? "0000-00-00" : "0000-00-00 00:00:00";
            return value.replace("-infinity", zero)
                    .replaceFirst("\\+00$", "")
                    .replaceFirst("(\\.\\d*[1-9])0*$|\\.0*$", "$1");
        }
        return type.equals("json") ? normalise(Unchecked.get(() -> Run.JSON.readTree(value))) : value;
    }

    /** A document's keys have no order, and its numbers no one spelling. */
    private static String normalise(JsonNode json) {
        if (json.isObject()) {
            return json.propertyStream()
                    .map(member -> member.getKey() + ":" + normalise(member.getValue()))
                    .sorted()
                    .toList()
                    .toString();
        } else if (json.isArray()) {
            return json.valueStream().map(Spellings::normalise).toList().toString();
        }
        return json.isNumber() ? json.decimalValue().stripTrailingZeros().toString() : json.toString();
    }
}
