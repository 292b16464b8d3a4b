package dev.tailrace.domain.sink;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.table.TableName;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a sink that keeps true copies of tables can do by itself. The engine has any other table copied again. It asks on
 * the reading thread, before the sink has the change, so the answer must follow from the change and the sink's settings
 * alone.
 */
public interface Mirror {
    /**
     * The tables whose copies will be wrong once the sink has applied this change as well as it can. It is asked about
     * each statement, and each row change that cascades or has a partial image.
     */
    Set<TableName> staleAfter(ChangeEvent change);

    /**
     * The next table whose copy the sink has found unusable in the destination, or null. It is asked between
     * transactions, often, and for the first time after {@link CheckpointingSink#takeOver}.
     */
    default @Nullable TableName nextUnusable() {
        return null;
    }

    /** Comes before each row change of a table whose copy has yet to end. Such rows need not be shown meanwhile. */
    default void noteCopyDue(TableName table) {}
}
