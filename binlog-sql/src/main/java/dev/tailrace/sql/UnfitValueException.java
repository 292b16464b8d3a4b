package dev.tailrace.sql;

import dev.tailrace.domain.table.Column;

/** A column's type in the target cannot hold a value. Whoever knows the row adds that. */
public final class UnfitValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String column;
    private final String fittingType;

    /** @param what the value, in words that do not quote it */
    public UnfitValueException(Column column, String what, String fittingType) {
        super(what);
        this.column = column.name();
        this.fittingType = fittingType;
    }

    public String column() {
        return column;
    }

    public String fittingType() {
        return fittingType;
    }
}
