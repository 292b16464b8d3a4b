package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.checkpoint.Skip;
import org.jspecify.annotations.Nullable;

/**
 * The operator's word that the sink may go on in spite of one difference. It is given by skipping the very transaction
 * or place that the stop named, so that a skip which was meant for something else accepts nothing.
 */
public final class Consent {
    public static final String START_OVER =
            "start over with a copy of the tables: 'tailrace checkpoint set -c FILE SINK --snapshot'.";

    private final @Nullable Skip skip;
    private boolean used;

    public Consent(@Nullable Skip skip) {
        this.skip = skip;
    }

    boolean covers(String named) {
        boolean covers = skip != null && skip.id().equals(named);
        used |= covers;
        return covers;
    }

    /** Whether the skip has served its purpose. */
    public boolean isUsed() {
        return used;
    }

    /** A checkpoint holds one skip, so a second difference can only be met by starting over. */
    String remedy(String named) {
        return used ? "Otherwise " + START_OVER : ways(named);
    }

    static String ways(String named) {
        return "To accept the difference, run 'tailrace checkpoint skip -c FILE SINK " + named
                + "'. If it may concern the sink's tables, rather " + START_OVER;
    }
}
