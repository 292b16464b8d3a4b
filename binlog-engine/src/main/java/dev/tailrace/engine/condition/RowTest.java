package dev.tailrace.engine.condition;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;

/** A condition that is bound to the columns of one table. For one thread. */
public interface RowTest {
    /** @throws DecodeException if a value that is needed cannot be decoded with certainty */
    Truth test(Row row);
}
