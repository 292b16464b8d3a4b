package dev.tailrace.schema.state;

/**
 * What is known of a database that exists, or may exist.
 *
 * @param charset what new tables inherit, or empty if unknown
 * @param listed whether a table without a state is known not to exist
 */
public record DatabaseState(String charset, boolean listed) {
    public static final DatabaseState UNKNOWN = new DatabaseState("", false);
}
