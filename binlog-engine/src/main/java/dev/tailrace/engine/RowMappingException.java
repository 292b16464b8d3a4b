package dev.tailrace.engine;

import dev.tailrace.domain.error.TailraceException;
import org.jspecify.annotations.Nullable;

/** A row does not fit a {@link RowMapper}'s record. The message names the table and the column, but no value. */
public final class RowMappingException extends TailraceException {
    private static final long serialVersionUID = 1;

    RowMappingException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
