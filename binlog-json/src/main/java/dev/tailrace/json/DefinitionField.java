package dev.tailrace.json;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.UniqueKey;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code definition} of a DDL event or a snapshot's start. What is not known is left out. */
final class DefinitionField {
    private DefinitionField() {}

    static void write(JsonOutput out, Table table) {
        TableDetails details = table.details();
        out.raw(",\"definition\":{\"columns\":");
        writeObjects(out, table.columns(), column -> {
            out.raw("\"name\":");
            out.string(column.name());
            writeType(out, column.type());
            out.raw(",\"nullable\":" + column.nullable());
            writeDetails(out, details.column(column.name()));
        });
        out.raw(",\"primaryKey\":");
        StatementFields.writeStrings(
                out, table.primaryKey().stream().map(Column::name).toList());
        if (details.uniqueKeys() != null) {
            out.raw(",\"uniqueKeys\":");
            writeObjects(out, details.uniqueKeys(), key -> writeUniqueKey(out, key));
        }
        if (details.foreignKeys() != null) {
            out.raw(",\"foreignKeys\":");
            writeObjects(out, details.foreignKeys(), key -> writeForeignKey(out, key));
        }
        out.raw('}');
    }

    private static void writeType(JsonOutput out, DataType type) {
        out.raw(",\"type\":\"" + type.name() + "\"");
        if (type.length() != 0) {
            out.raw(",\"length\":" + type.length());
        }
        if (type.scale() != 0) {
            out.raw(",\"scale\":" + type.scale());
        }
        if (type.unsigned()) {
            out.raw(",\"unsigned\":true");
        }
        if (!type.charset().isEmpty()) {
            out.raw(",\"charset\":");
            out.string(type.charset());
        }
        if (!type.labels().isEmpty()) {
            out.raw(",\"labels\":");
            StatementFields.writeStrings(out, type.labels());
        }
    }

    private static void writeDetails(JsonOutput out, ColumnDetails column) {
        writeUnlessEmpty(out, "collation", column.collation());
        String text = column.text();
        switch (column.source()) {
            case NONE -> out.raw(",\"default\":null");
            case CONSTANT -> {
                if (text != null) {
                    out.raw(",\"default\":");
                    out.string(text);
                }
            }
            case CURRENT_TIMESTAMP -> out.raw(",\"defaultExpression\":\"CURRENT_TIMESTAMP\"");
            case EXPRESSION -> writeUnlessEmpty(out, "defaultExpression", text);
            case AUTO_INCREMENT -> out.raw(",\"autoIncrement\":true");
            case VIRTUAL, STORED -> {
                out.raw(",\"generated\":\"" + column.source() + "\"");
                writeUnlessEmpty(out, "expression", text);
            }
            case UNKNOWN -> {}
        }
    }

    private static void writeUniqueKey(JsonOutput out, UniqueKey key) {
        out.raw("\"columns\":");
        StatementFields.writeStrings(out, key.columns());
        writeUnlessEmpty(out, "name", key.name());
        if (key.prefixes().stream().anyMatch(length -> length != 0)) {
            out.raw(key.prefixes().stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(",", ",\"prefixes\":[", "]")));
        }
        if (key.expressions() != 0) {
            out.raw(",\"expressions\":" + key.expressions());
        }
    }

    private static void writeForeignKey(JsonOutput out, ForeignKey key) {
        out.raw("\"columns\":");
        StatementFields.writeStrings(out, key.columns());
        writeUnlessEmpty(out, "name", key.name());
        out.raw(",\"parent\":{\"database\":");
        out.string(key.parent().database());
        out.raw(",\"table\":");
        out.string(key.parent().table());
        out.raw(",\"columns\":");
        StatementFields.writeStrings(out, key.parentColumns());
        out.raw("},\"onDelete\":\"" + key.onDelete() + "\",\"onUpdate\":\"" + key.onUpdate() + "\"");
    }

    private static void writeUnlessEmpty(JsonOutput out, String name, @Nullable String text) {
        if (text != null && !text.isEmpty()) {
            out.raw(",\"" + name + "\":");
            out.string(text);
        }
    }

    private static <T> void writeObjects(JsonOutput out, List<T> objects, Consumer<T> members) {
        out.raw('[');
        for (int i = 0; i < objects.size(); i++) {
            out.raw(i == 0 ? "{" : ",{");
            members.accept(objects.get(i));
            out.raw('}');
        }
        out.raw(']');
    }
}
