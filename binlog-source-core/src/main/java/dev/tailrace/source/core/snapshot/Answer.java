package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What came of a SELECT.
 *
 * @param rows null if it failed, or met a lock
 * @param create the server's SHOW CREATE TABLE just afterwards; null if that failed too
 * @param highWatermark the end of the log after both
 */
record Answer<T>(
        @Nullable T rows,
        @Nullable TailraceException failure,
        @Nullable String create,
        FilePosition highWatermark) {
    static <T> Answer<T> of(TableName table, TableQueries queries, Supplier<@Nullable T> select) {
        T rows = null;
        TailraceException failure = null;
        String create = null;
        try {
            rows = select.get();
        } catch (TailraceException e) {
            failure = lasting(e);
        }
        try {
            // After a failure too, for which a wrong definition would be reason enough.
            create = queries.showCreate(table);
        } catch (TailraceException e) {
            failure = lasting(e);
        }
        return new Answer<>(rows, failure, create, queries.endOfLog());
    }

    private static TailraceException lasting(TailraceException failure) {
        if (failure instanceof TransientException) {
            throw failure;
        }
        return failure;
    }

    boolean isPassed(FilePosition here) {
        return here.compareTo(highWatermark) >= 0;
    }

    void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }
}
