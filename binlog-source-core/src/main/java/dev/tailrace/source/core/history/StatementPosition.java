package dev.tailrace.source.core.history;

import dev.tailrace.domain.position.FilePosition;

/**
 * A place between two statements of a log.
 *
 * @param transaction where a transaction starts
 * @param statements how many of its statements that change a schema have passed
 */
record StatementPosition(FilePosition transaction, int statements) implements Comparable<StatementPosition> {
    static StatementPosition at(FilePosition boundary) {
        return new StatementPosition(boundary, 0);
    }

    /** The same moment if it lies within the transaction, or else that transaction's start. */
    StatementPosition within(FilePosition start) {
        return transaction.compareTo(start) == 0 ? this : at(start);
    }

    StatementPosition next() {
        return new StatementPosition(transaction, statements + 1);
    }

    @Override
    public int compareTo(StatementPosition other) {
        int order = transaction.compareTo(other.transaction);
        return order != 0 ? order : Integer.compare(statements, other.statements);
    }
}
