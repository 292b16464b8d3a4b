package dev.tailrace.sink.sql.destination;

/** A table in the target. In MySQL the schema is a database. */
public record TargetName(String schema, String table) {
    public TargetName sibling(String other) {
        return new TargetName(schema, other);
    }

    @Override
    public String toString() {
        return schema + "." + table;
    }
}
