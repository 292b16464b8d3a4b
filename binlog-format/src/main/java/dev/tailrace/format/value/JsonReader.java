package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.row.StoredValueVisitor;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MySQL's JSON columns. MariaDB's are plain text. */
public final class JsonReader extends ValueReader {
    private final Dialect server;

    JsonReader(Column column, Dialect server) {
        super(column);
        this.server = server;
    }

    @Override
    public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
        visit(StoredJson.document(new ByteReader(bytes, at, at + length)), new JsonPrinter(server, length), visitor);
    }

    private void visit(JsonNode document, JsonPrinter printer, ValueVisitor visitor) {
        printer.print(document);
        if (visitor instanceof StoredValueVisitor exact && JsonExpression.isNeededFor(document)) {
            exact.visitJsonExpression(column, JsonExpression.of(document, server));
        } else {
            visitor.visitJson(column, printer.array(), 0, printer.length());
        }
    }

    /**
     * A reader for one value that was logged as edits.
     *
     * @param before the document that was edited; without it the edits themselves are visited
     */
    public ValueReader editing(@Nullable ByteReader before) {
        return new ValueReader(column) {
            @Override
            public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
                List<JsonEdit> edits = JsonEdit.parseAll(new ByteReader(bytes, at, at + length));
                JsonPrinter printer =
                        new JsonPrinter(server, (long) length + (before == null ? 0 : before.remaining()));
                if (before == null) {
                    printer.print(edits);
                    visitor.visitJsonEdits(column, printer.array(), 0, printer.length());
                    return;
                }
                JsonNode document = StoredJson.document(before);
                for (JsonEdit edit : edits) {
                    document = edit.applyTo(document);
                }
                visit(document, printer, visitor);
            }
        };
    }
}
