package dev.tailrace.schema.alter;

import dev.tailrace.schema.sql.NotUnderstoodException;

/** The server would have refused the statement on the table as we know it, so the table was another. */
final class ContradictionException extends NotUnderstoodException {
    private static final long serialVersionUID = 1;

    /** @param difference such as "had no column a" */
    ContradictionException(String difference) {
        super("the table as we knew it " + difference);
    }
}
