package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Table;

/** One image of a row. Immutable, and safe to keep and to share between threads. */
public interface Row {
    Table table();

    /**
     * Pushes each value to the visitor, in column order, without boxing. A column that the image lacks is passed over.
     *
     * @throws DecodeException if a value cannot be decoded with certainty
     */
    void accept(ValueVisitor visitor);
}
