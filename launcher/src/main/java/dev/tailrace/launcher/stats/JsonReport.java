package dev.tailrace.launcher.stats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tailrace.domain.table.TableName;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every figure, exactly, as one JSON object. */
public final class JsonReport {
    private static final int VERSION = 1;

    private final JsonGenerator json;

    private JsonReport(JsonGenerator json) {
        this.json = json;
    }

    public static void write(Statistics stats, OutputStream out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        new JsonReport(json).write(stats);
        json.writeRaw('\n');
        json.flush();
    }

    private void write(Statistics stats) throws IOException {
        json.writeStartObject();
        json.writeNumberField("version", VERSION);
        json.writeNumberField("bytesRead", stats.bytesRead);
        json.writeNumberField("transactions", stats.transactions);
        json.writeStringField("from", stats.first == 0 ? null : Figures.time(stats.first));
        json.writeStringField("to", stats.first == 0 ? null : Figures.time(stats.last));
        tally(stats.total);
        tables(stats);
        json.writeArrayFieldStart("eventKinds");
        for (Map.Entry<String, Tally> kind : stats.events()) {
            element("kind", kind.getKey(), kind.getValue());
        }
        json.writeEndArray();
        transactions("largest", stats.largest);
        transactions("longest", stats.longest);
        json.writeNumberField("stepSeconds", stats.timeline.width());
        json.writeArrayFieldStart("steps");
        for (Map.Entry<Long, Tally> step : stats.timeline.steps().entrySet()) {
            element("from", Figures.time(step.getKey()), step.getValue());
        }
        json.writeEndArray();
        json.writeFieldName("notes");
        json.writeArray(stats.notes.toArray(String[]::new), 0, stats.notes.size());
        json.writeEndObject();
    }

    private void tables(Statistics stats) throws IOException {
        json.writeArrayFieldStart("tables");
        for (Map.Entry<TableName, Tally> table : stats.tables()) {
            json.writeStartObject();
            name(table.getKey());
            tally(table.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
        object("noTable", stats.ofNoTable);
        if (stats.ofFurtherTables.bytes() > 0) {
            object("furtherTables", stats.ofFurtherTables);
        }
    }

    private void transactions(String field, Ranking ranking) throws IOException {
        json.writeArrayFieldStart(field);
        for (Ranking.Entry entry : ranking.entries()) {
            json.writeStartObject();
            json.writeStringField(
                    "gtid",
                    entry.transaction().gtid() == null
                            ? null
                            : entry.transaction().id());
            json.writeStringField("position", entry.transaction().position().toString());
            json.writeStringField("time", Figures.time(entry.transaction().commitTime()));
            json.writeNumberField("seconds", entry.seconds());
            json.writeNumberField("bytes", entry.bytes());
            json.writeNumberField("rows", entry.rows());
            json.writeNumberField("tables", entry.tables());
            name(entry.table());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void name(@Nullable TableName table) throws IOException {
        json.writeStringField("database", table == null ? null : table.database());
        json.writeStringField("table", table == null ? null : table.table());
    }

    private void element(String key, String value, Tally tally) throws IOException {
        json.writeStartObject();
        json.writeStringField(key, value);
        tally(tally);
        json.writeEndObject();
    }

    private void object(String field, Tally tally) throws IOException {
        json.writeObjectFieldStart(field);
        tally(tally);
        json.writeEndObject();
    }

    private void tally(Tally tally) throws IOException {
        json.writeNumberField("bytes", tally.bytes());
        json.writeNumberField("events", tally.events());
        json.writeNumberField("rows", tally.rows());
        json.writeObjectFieldStart("operations");
        for (Operation operation : Operation.ALL) {
            if (tally.bytes(operation) > 0 || tally.rows(operation) > 0) {
                json.writeObjectFieldStart(operation.label());
                json.writeNumberField("bytes", tally.bytes(operation));
                json.writeNumberField("rows", tally.rows(operation));
                json.writeEndObject();
            }
        }
        json.writeEndObject();
    }
}
