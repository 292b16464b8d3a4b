package dev.tailrace.connect.record;

import dev.tailrace.json.debezium.DebeziumOptions;

/** How changes become records. */
public record RecordOptions(
        DebeziumOptions debezium,
        boolean tombstones,
        Naming naming,
        PartialImages partialImages,
        Output keys,
        Output values) {

    /**
     * @param avroSchemaNames whether to change the names of schemas that Avro would refuse
     * @param avroFieldNames the same for columns
     * @param escapeTopics whether no two tables may share a topic, as they can under Debezium's spelling
     */
    public record Naming(boolean avroSchemaNames, boolean avroFieldNames, boolean escapeTopics) {}

    /** What becomes of a column that the binlog lacks. A struct's field cannot be absent, and null would be a lie. */
    public enum PartialImages {
        STOP,
        /** The struct has no such field, which suits only a converter that writes no schema. */
        OMIT,
        /** Every column of every row is an array that holds its value, or is empty. */
        ARRAY
    }

    /** What becomes of a value that its field's type cannot hold, such as a zero date. */
    public enum UnfitValues {
        STOP,
        /** That record's schema declares the field a string. */
        STRING
    }

    /** What Connect's converter is given. */
    public enum Form {
        STRUCT,
        JSON,
        JSON_WITH_SCHEMA
    }

    /** Keys and values each have a converter of their own. */
    public record Output(Form form, UnfitValues unfitValues) {}
}
