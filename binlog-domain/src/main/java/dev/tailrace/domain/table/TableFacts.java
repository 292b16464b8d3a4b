package dev.tailrace.domain.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a server says today of a table, that bears on writing to it.
 *
 * @param triggers null if the account may not see them
 * @param parents its own foreign keys
 * @param children the foreign keys that point at it, of those tables that the account can see
 */
public record TableFacts(
        Storage storage, @Nullable List<Trigger> triggers, List<ForeignKey> parents, List<Reference> children) {
    public enum Storage {
        TRANSACTIONAL,
        /** As in MyISAM, where a rollback takes nothing back. */
        NOT_TRANSACTIONAL,
        /** MariaDB logs a sequence's progress as rows. */
        SEQUENCE
    }

    /** @param event INSERT, UPDATE or DELETE */
    public record Trigger(String name, String event) {}
}
