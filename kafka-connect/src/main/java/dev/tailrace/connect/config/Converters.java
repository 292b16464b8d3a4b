package dev.tailrace.connect.config;

import dev.tailrace.connect.record.RecordOptions.Form;
import dev.tailrace.connect.record.RecordOptions.Output;
import dev.tailrace.connect.record.RecordOptions.PartialImages;
import dev.tailrace.connect.record.RecordOptions.UnfitValues;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * What Connect will do with the records, as far as the connector's own configuration says. A plugin cannot see the
 * worker's, so a converter that is not named here may be any.
 */
final class Converters {
    private static final String KEY = "key.converter";
    private static final String VALUE = "value.converter";
    private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";
    private static final String JSON = "org.apache.kafka.connect.json.JsonConverter";
    private static final String TRANSFORMS = "org.apache.kafka.connect.transforms.";

    /** Kafka's transforms that look at no key or value. Others may pass bytes on untouched, and say nothing. */
    private static final List<String> BLIND_TRANSFORMS =
            List.of("DropHeaders", "Filter", "InsertHeader", "RegexRouter", "TimestampRouter");

    private final Map<String, String> given;

    Converters(Map<String, String> given) {
        this.given = given;
    }

    Output keys() {
        return output(KEY);
    }

    Output values() {
        return output(VALUE);
    }

    List<String> transforms() {
        return Stream.of(text("transforms").split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Refuses each combination that would put something other than the change in a topic. */
    void check(BiConsumer<String, String> refusal) {
        if (says(Keys.READY_JSON, "true")) {
            checkReadyJson(refusal);
        }
        if (says(Keys.PARTIAL_IMAGES, PartialImages.OMIT.name()) && !writesNoSchema(VALUE)) {
            refusal.accept(
                    Keys.PARTIAL_IMAGES,
                    "Under a schema, a field that is left out can be read as null. Use array, or set " + VALUE + " = "
                            + JSON + " and " + VALUE + ".schemas.enable = false in this connector.");
        }
        if (says(Keys.UNFIT_VALUES, UnfitValues.STRING.name())
                && (hasArrays() || formOf(KEY) == Form.JSON_WITH_SCHEMA || formOf(VALUE) == Form.JSON_WITH_SCHEMA)) {
            refusal.accept(
                    Keys.UNFIT_VALUES,
                    "The schema is fixed under partial-images = array, and under ready-json with schemas. Remove this"
                            + " key, and set dates = string and unsigned-bigint = precise.");
        }
    }

    private void checkReadyJson(BiConsumer<String, String> refusal) {
        if (!is(VALUE, BYTES)) {
            refusal.accept(
                    Keys.READY_JSON,
                    "Any other converter would encode the JSON again. Set " + VALUE + " = " + BYTES
                            + " in this connector.");
        }
        for (String converter : List.of(KEY, VALUE)) {
            if (is(converter, BYTES)) {
                checkJsonOption(converter + ".schemas.enable", refusal, "true", "false");
                checkJsonOption(converter + ".decimal.format", refusal, "base64");
                checkJsonOption(converter + ".replace.null.with.default", refusal, "false");
            }
        }
        for (String name : transforms()) {
            if (BLIND_TRANSFORMS.stream().noneMatch(blind -> is("transforms." + name + ".type", TRANSFORMS + blind))) {
                refusal.accept(
                        Keys.READY_JSON,
                        "The transform " + name + " would see bytes in place of fields. Use rules in its place, or turn"
                                + " ready-json off. Those that need no fields are " + BLIND_TRANSFORMS + ".");
            }
        }
    }

    private void checkJsonOption(String key, BiConsumer<String, String> refusal, String... allowed) {
        if (given.containsKey(key) && Stream.of(allowed).noneMatch(value -> says(key, value))) {
            refusal.accept(key, "With ready-json it must be " + String.join(" or ", allowed) + ".");
        }
    }

    private Output output(String converter) {
        boolean asString = text(Keys.UNFIT_VALUES).isEmpty()
                ? writesNoSchema(converter) && !hasArrays()
                : says(Keys.UNFIT_VALUES, UnfitValues.STRING.name());
        return new Output(formOf(converter), asString ? UnfitValues.STRING : UnfitValues.STOP);
    }

    private Form formOf(String converter) {
        if (!says(Keys.READY_JSON, "true") || !is(converter, BYTES)) {
            return Form.STRUCT;
        }
        return says(converter + ".schemas.enable", "false") ? Form.JSON : Form.JSON_WITH_SCHEMA;
    }

    private boolean writesNoSchema(String converter) {
        return formOf(converter) == Form.JSON || (is(converter, JSON) && says(converter + ".schemas.enable", "false"));
    }

    private boolean hasArrays() {
        return says(Keys.PARTIAL_IMAGES, PartialImages.ARRAY.name());
    }

    /** Connect also takes a plugin's simple name, and a converter's without its last word. */
    private boolean is(String key, String type) {
        String name = text(key);
        return type.equals(name) || type.endsWith("." + name) || type.endsWith("." + name + "Converter");
    }

    private boolean says(String key, String value) {
        return text(key).equalsIgnoreCase(value);
    }

    private String text(String key) {
        return Objects.toString(given.get(key), "").strip();
    }
}
