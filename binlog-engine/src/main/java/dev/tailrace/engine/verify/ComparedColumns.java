package dev.tailrace.engine.verify;

import dev.tailrace.domain.sink.MirrorShape;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.List;

/** The columns of a {@link Sighting}. Where the mirror has no key, the whole row stands for one. */
record ComparedColumns(Table table, MirrorShape shape) {
    boolean isKeyless() {
        return shape.key().isEmpty();
    }

    List<Column> key() {
        return isKeyless() ? shape.values() : shape.key();
    }

    List<Column> values() {
        return isKeyless() ? List.of() : shape.values();
    }
}
