package dev.tailrace.launcher.stats;

import dev.tailrace.domain.change.ChangeType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What bytes are there for. */
enum Operation {
    INSERT,
    UPDATE,
    DELETE,
    TRUNCATE,
    DDL,
    STATEMENT,
    /** GTIDs, commits, the heads of files, and statements such as GRANT. */
    OTHER;

    static final List<Operation> ALL = List.of(values());
    static final List<Operation> OF_ROWS = List.of(INSERT, UPDATE, DELETE);

    static Operation of(@Nullable ChangeType type) {
        return type == null ? OTHER : valueOf(type.name());
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
