package dev.tailrace.format.rows;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.table.TableName;

/** The definition given for a table is not the one that its rows were written under. */
public final class DefinitionMismatchException extends DecodeException {
    private static final long serialVersionUID = 1;

    private final String difference;

    DefinitionMismatchException(TableName table, String difference) {
        super("The definition of " + table + " does not match the log: " + difference + ".");
        this.difference = difference;
    }

    public String difference() {
        return difference;
    }
}
