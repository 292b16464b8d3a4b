package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of an update that MySQL logged under {@code binlog_row_value_options = PARTIAL_JSON}.
 *
 * @param value null for a removal
 */
record JsonEdit(Operation operation, String path, @Nullable JsonNode value) {
    enum Operation {
        REPLACE,
        INSERT,
        REMOVE
    }

    static List<JsonEdit> parseAll(ByteReader in) {
        List<JsonEdit> edits = new ArrayList<>();
        while (in.hasRemaining()) {
            int code = in.uint8();
            if (code >= Operation.values().length) {
                throw ValueReader.damaged("there is no JSON edit of kind " + code);
            }
            Operation operation = Operation.values()[code];
            String path = in.utf8(in.packed());
            edits.add(new JsonEdit(
                    operation,
                    path,
                    operation == Operation.REMOVE ? null : StoredJson.document(in.slice(in.packed()))));
        }
        return edits;
    }

    JsonNode applyTo(JsonNode document) {
        List<JsonPath.Step> steps = JsonPath.parse(path);
        if (steps.isEmpty()) {
            if (value == null || operation != Operation.REPLACE) {
                throw doesNotApply();
            }
            return value;
        }
        EditedJson root = open(document, steps.get(0));
        EditedJson parent = root;
        for (int i = 1; i < steps.size(); i++) {
            int index = existing(parent, steps.get(i - 1));
            EditedJson child = open(parent.child(index), steps.get(i));
            parent.replace(index, child);
            parent = child;
        }
        change(parent, steps.get(steps.size() - 1));
        return root;
    }

    private void change(EditedJson parent, JsonPath.Step step) {
        if (value == null) {
            parent.remove(existing(parent, step));
        } else if (operation == Operation.REPLACE) {
            parent.replace(existing(parent, step), value);
        } else if (step.key() == null) {
            parent.insert((int) Math.max(0, Math.min(step.indexIn(parent.size()), parent.size())), null, value);
        } else {
            int index = parent.find(step.key());
            if (index >= 0) {
                parent.replace(index, value);
            } else {
                parent.insert(-index - 1, step.key(), value);
            }
        }
    }

    private EditedJson open(JsonNode container, JsonPath.Step next) {
        if (next.key() == null ? !container.isArray() : !container.isObject()) {
            throw doesNotApply();
        }
        return EditedJson.open(container);
    }

    private int existing(EditedJson parent, JsonPath.Step step) {
        long index = step.key() == null ? step.indexIn(parent.size()) : parent.find(step.key());
        if (index < 0 || index >= parent.size()) {
            throw doesNotApply();
        }
        return (int) index;
    }

    private DecodeException doesNotApply() {
        return ValueReader.damaged("a JSON edit (" + operation + ") names a place that the document lacks");
    }
}
