package dev.tailrace.sink.sql.destination;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What the target says of its tables, through one {@link Session}. */
public interface Catalogue {
    /** In {@link #columns}, it comes before the type of a column that the server computes. */
    String GENERATED = "generated ";

    /** The types of a table's columns, by name as the server compares those. Empty if there is no such table. */
    Map<String, String> columns(TargetName table);

    /** The columns of its primary key. It fails unless this is an ordinary table with transactions. */
    List<String> primaryKey(TargetName table);

    /** Fails if a foreign key would act on the deletes by which one of these tables is updated. */
    void checkForeignKeysTo(Predicate<TargetName> tables);

    List<String> indexes(TargetName table);

    /** Changes whenever the table's definition does. Asked only where DDL is not transactional. */
    String fingerprint(TargetName table);

    /** The tables in any schema whose names begin so. */
    List<TargetName> tablesStartingWith(String prefix);

    /** Fails unless the account may create this table, or change it if it exists, and write to it. It changes nothing. */
    void checkRights(TargetName table);
}
