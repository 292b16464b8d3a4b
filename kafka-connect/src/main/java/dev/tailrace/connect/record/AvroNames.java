package dev.tailrace.connect.record;

import dev.tailrace.json.TopicSpelling;
import dev.tailrace.json.debezium.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits names to Avro. As in Debezium, an ASCII character that is not allowed becomes an underscore. Any other
 * is spelled out as {@code _uXXXX}, or all names of one length in another script would become the same.
 */
final class AvroNames {
    private static final int LAST_ASCII = 0x7f;

    private AvroNames() {}

    static Shape fit(Shape shape, RecordOptions.Naming naming) {
        List<String> given = shape.fields().stream().map(Shape.Field::name).toList();
        List<String> names = naming.avroFieldNames() ? ofFields(given) : given;
        List<Shape.Field> fields = IntStream.range(0, names.size())
                .mapToObj(i ->
                        new Shape.Field(names.get(i), fit(shape.fields().get(i).shape(), naming)))
                .toList();
        return shape.withStructure(
                shape.name() == null ? null : ofType(shape.name(), naming),
                // A target shares what it makes of one list, such as every table's source.
                fields.equals(shape.fields()) ? shape.fields() : fields,
                shape.elements().stream().map(element -> fit(element, naming)).toList());
    }

    /** A name with its namespace. */
    private static String ofType(String given, RecordOptions.Naming naming) {
        String name = naming.escapeTopics() ? given : TopicSpelling.withUnderscores(given);
        if (!naming.avroSchemaNames()) {
            return name;
        }
        return Stream.of(name.split("\\.", -1))
                .map(part -> fitName(part, false))
                .collect(Collectors.joining("."));
    }

    /** Distinct names stay distinct, and one that Avro takes stays as it is. */
    private static List<String> ofFields(List<String> names) {
        Set<String> taken = new HashSet<>(names);
        List<String> fields = new ArrayList<>();
        for (String name : names) {
            String field = fitName(name, false);
            fields.add(field.equals(name) || taken.add(field) ? field : fitName(name, true));
        }
        return fields;
    }

    private static String fitName(String name, boolean spellOut) {
        String safe = replace(name, spellOut);
        if (!safe.isEmpty() && !Character.isDigit(safe.charAt(0))) {
            return safe;
        }
        return spellOut ? spelled(safe.charAt(0)) + safe.substring(1) : "_" + safe;
    }

    private static String replace(String name, boolean spellOut) {
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c <= LAST_ASCII && (Character.isLetterOrDigit(c) || c == '_')) {
                safe.append(c);
            } else {
                safe.append(c > LAST_ASCII || spellOut ? spelled(c) : "_");
            }
        }
        return safe.toString();
    }

    private static String spelled(char c) {
        return "_u" + HexFormat.of().toHexDigits(c);
    }
}
