package dev.tailrace.schema.statement;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import java.util.Set;

/**
 * What DDL does, as far as its words tell without a schema.
 *
 * @param rowEffects what it does to the rows of each of its tables
 */
public record Action(SchemaChange.Kind kind, Set<RowEffect> rowEffects) {
    public static final Action OTHER = new Action(SchemaChange.Kind.OTHER, Set.of());
}
