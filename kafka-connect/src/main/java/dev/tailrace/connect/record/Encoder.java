package dev.tailrace.connect.record;

import dev.tailrace.connect.record.RecordOptions.Form;
import dev.tailrace.connect.record.RecordOptions.Output;
import dev.tailrace.connect.record.RecordOptions.PartialImages;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.json.ConverterJson;
import dev.tailrace.json.debezium.DebeziumMessages;
import dev.tailrace.json.debezium.Target;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes keys, or values, in the form that their converter takes: a struct, or the bytes of JSON. For one thread. */
final class Encoder {
    private final DebeziumMessages<?> debezium;
    private final Function<Runnable, Object> capture;
    private final FittedTarget<?> fitted;
    private final boolean schemaIsFixed;

    Encoder(RecordOptions options, Output output) {
        Target<?> target;
        if (output.form() == Form.STRUCT) {
            StructBuilder structs = new StructBuilder();
            target = structs;
            capture = structs::build;
        } else {
            ConverterJson json = new ConverterJson(output.form() == Form.JSON_WITH_SCHEMA);
            target = json.target();
            capture = json::write;
        }
        fitted = new FittedTarget<>(target, options, output.unfitValues());
        debezium = new DebeziumMessages<>(options.debezium(), fitted);
        schemaIsFixed = output.form() == Form.JSON_WITH_SCHEMA || options.partialImages() == PartialImages.ARRAY;
    }

    DebeziumMessages<?> debezium() {
        return debezium;
    }

    /** Null for an event that has none. */
    @Nullable
    Object key(ChangeEvent event) {
        return debezium.hasKey(event) ? encode(() -> debezium.putKey(event)) : null;
    }

    Object value(ChangeEvent event) {
        return encode(() -> debezium.putValue(event));
    }

    private Object encode(Runnable message) {
        try {
            return capture.apply(message);
        } catch (DecodeException e) {
            if (schemaIsFixed || !fitted.refusedValue()) {
                throw e;
            }
            throw new DecodeException(
                    e.getMessage()
                            + " Or set unfit-values = string, so that only such a record has a string there, under another schema.");
        }
    }
}
