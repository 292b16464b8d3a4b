package dev.tailrace.domain.source;

import dev.tailrace.domain.table.TableName;
import java.util.Locale;

/**
 * How far a sink has got with one table's copy, as a checkpoint has it.
 *
 * @param rows how many the sink has of the copy; 0 if that is no longer known
 */
public record CopyState(TableName table, Phase phase, long rows) {
    /** A table's changes are delivered in every phase. */
    public enum Phase {
        /** For its copy to begin. */
        WAITING,
        COPYING,
        /** No copy is due. */
        FOLLOWING;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
