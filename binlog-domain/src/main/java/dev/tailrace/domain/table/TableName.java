package dev.tailrace.domain.table;

/** A table's name, as the server writes it to the log. */
public record TableName(String database, String table) {
    @Override
    public String toString() {
        return database + "." + table;
    }
}
