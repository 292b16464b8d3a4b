package dev.tailrace.domain.change;

/**
 * A row's place among those that the sink gets of its transaction, from 1. An update that {@link RowChange#changesKey}
 * takes two places, and has the first.
 *
 * @param inTable among those of its table
 */
public record RowOrder(long inTransaction, long inTable) {
    public RowOrder next() {
        return new RowOrder(inTransaction + 1, inTable + 1);
    }
}
