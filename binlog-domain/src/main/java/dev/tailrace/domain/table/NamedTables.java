package dev.tailrace.domain.table;

/**
 * A filter of single tables, whose sink must not take one for another. Like every filter it ignores case. But on a server
 * that does not, a table that is spelled as the user named it leaves out those that are spelled otherwise.
 */
public interface NamedTables extends TableFilter {
    /** How the user spelled a table that this filter admits. */
    TableName spellingOf(TableName table);

    /** How the user spelled a database in which this filter admits tables. */
    String spellingOf(String database);
}
