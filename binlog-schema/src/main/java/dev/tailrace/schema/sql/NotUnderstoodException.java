package dev.tailrace.schema.sql;

/** We cannot tell for certain what a statement does to a table. The message completes "... because". */
public class NotUnderstoodException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public NotUnderstoodException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
