package dev.tailrace.domain.stream;

import dev.tailrace.domain.change.SchemaChange;
import java.util.List;

/** Hears of the DDL and TRUNCATEs of a transaction, also of that which the filter leaves out. */
public interface SchemaListener {
    /** @param statement all that one statement did. Its events come afterwards. */
    void redefine(List<SchemaChange> statement);
}
