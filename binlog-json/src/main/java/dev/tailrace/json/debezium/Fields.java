package dev.tailrace.json.debezium;

import dev.tailrace.domain.error.DecodeException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values that may be missing. */
final class Fields {
    private Fields() {}

    static void putText(Target<?> target, int field, @Nullable String text) {
        if (text == null) {
            target.putNull(field);
        } else {
            target.putText(field, text);
        }
    }

    static void putInteger(Target<?> target, int field, boolean present, long value) {
        if (present) {
            target.putInteger(field, value);
        } else {
            target.putNull(field);
        }
    }

    /** @param otherwise why the message fails if the target refuses, with the remedy */
    static void putOutlier(Target<?> target, int field, @Nullable Object value, String otherwise) {
        if (!target.putOutlier(field, value)) {
            throw new DecodeException(otherwise);
        }
    }

    static void putTexts(Target<?> target, int field, List<String> texts) {
        target.open(field);
        for (int i = 0; i < texts.size(); i++) {
            target.putText(i, texts.get(i));
        }
        target.close();
    }
}
