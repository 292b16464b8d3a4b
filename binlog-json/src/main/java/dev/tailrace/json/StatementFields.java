package dev.tailrace.json;

import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import java.util.List;
import java.util.Map;

/** The fields that only DDL, TRUNCATE and STATEMENT events have. */
final class StatementFields {
    private StatementFields() {}

    static void write(JsonOutput out, StatementChange change) {
        out.raw(",\"statement\":");
        out.string(change.statement());
        if (change.definition() != null) {
            writeDefinition(out, change.definition());
        }
        if (!change.context().isEmpty()) {
            writeContext(out, change.context());
        }
    }

    static void writeDefinition(JsonOutput out, Table table) {
        out.raw(",\"definition\":{\"columns\":[");
        for (Column column : table.columns()) {
            out.raw(column.index() == 0 ? "{\"name\":" : ",{\"name\":");
            out.string(column.name());
            writeType(out, column.type());
            out.raw(",\"nullable\":" + column.nullable() + "}");
        }
        out.raw("],\"primaryKey\":");
        writeStrings(out, table.primaryKey().stream().map(Column::name).toList());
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
            writeStrings(out, type.labels());
        }
    }

    private static void writeContext(JsonOutput out, StatementContext context) {
        out.raw(",\"context\":{\"systemVariables\":");
        writeObject(out, context.systemVariables());
        out.raw(",\"userVariables\":");
        writeObject(out, context.userVariables());
        if (context.loadedFile() != null) {
            out.raw(",\"loadedFile\":");
            out.string(context.loadedFile());
        }
        out.raw('}');
    }

    static void writeObject(JsonOutput out, Map<String, ?> members) {
        out.raw('{');
        String separator = "";
        for (Map.Entry<String, ?> member : members.entrySet()) {
            out.raw(separator);
            out.string(member.getKey());
            out.raw(':');
            if (member.getValue() instanceof Number number) {
                out.raw(number.toString());
            } else {
                out.string(member.getValue().toString());
            }
            separator = ",";
        }
        out.raw('}');
    }

    static void writeStrings(JsonOutput out, List<String> strings) {
        out.raw('[');
        String separator = "";
        for (String string : strings) {
            out.raw(separator);
            out.string(string);
            separator = ",";
        }
        out.raw(']');
    }
}
