package dev.tailrace.source.core.history;

import dev.tailrace.domain.position.FilePosition;

/**
 * A place between two statements of a log.
 *
 * @param transaction where a transaction starts
 * @param statements how many of its statements that change a schema have passed
 */
record Moment(FilePosition transaction, int statements) implements Comparable<Moment> {
    static Moment at(FilePosition boundary) {
        return new Moment(boundary, 0);
    }

    /** The same moment if it lies within the transaction, or else that transaction's start. */
    Moment within(FilePosition start) {
        return transaction.compareTo(start) == 0 ? this : at(start);
    }

    Moment next() {
        return new Moment(transaction, statements + 1);
    }

    @Override
    public int compareTo(Moment other) {
        int order = transaction.compareTo(other.transaction);
        return order != 0 ? order : Integer.compare(statements, other.statements);
    }
}
