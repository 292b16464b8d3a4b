package dev.tailrace.json;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import java.util.List;
import java.util.Map;

/** The fields that only DDL, TRUNCATE and STATEMENT events have. */
final class StatementFields {
    private StatementFields() {}

    static void write(JsonOutput out, StatementChange change) {
        out.raw(",\"statement\":");
        out.string(change.statement());
        if (change.definition() != null) {
            DefinitionField.write(out, change.definition());
        }
        if (change.type() == ChangeType.DDL && change.schemaChange() != null) {
            out.raw(",\"changesRows\":" + change.schemaChange().changesRows());
        }
        if (!change.context().isEmpty()) {
            writeContext(out, change.context());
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
