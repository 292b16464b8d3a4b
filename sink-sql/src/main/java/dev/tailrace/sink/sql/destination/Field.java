package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.sql.Names;

/**
 * A column in the target.
 *
 * @param source the name of the source's column
 * @param sourceType from {@link #signatureOf}
 * @param override the type that the user chose for it; empty if none
 * @param type as the target spells it
 */
public record Field(String source, String sourceType, String override, String name, String type) {
    /** Thousands of tables have the same few names and types. */
    public Field {
        source = source.intern();
        sourceType = sourceType.intern();
        override = override.intern();
        name = name.intern();
        type = type.intern();
    }

    /** Equal just for equal types. It is stored. */
    public static String signatureOf(DataType type) {
        String labels = type.labels().isEmpty() ? "" : Names.hash(String.join("\0", type.labels()), 32);
        return type.name() + " " + type.length() + " " + type.scale() + " " + type.unsigned() + " " + type.charset()
                + " " + labels;
    }

    public boolean isInteger() {
        return type.matches("((tiny|small|medium|big)?int(eger)?|numeric\\(\\d+,0\\))( unsigned)?");
    }

    public Field named(String other) {
        return new Field(source, sourceType, override, other, type);
    }

    public Field withType(String other) {
        return new Field(source, sourceType, override, name, other);
    }
}
