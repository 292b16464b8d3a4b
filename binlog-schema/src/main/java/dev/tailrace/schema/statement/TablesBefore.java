package dev.tailrace.schema.statement;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.SchemaChange.Kind;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Alteration;
import dev.tailrace.schema.alter.ColumnChanges;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A statement's tables as they were before it. With the schema after it, they tell what it did. */
public final class TablesBefore {
    public static final TablesBefore NONE = new TablesBefore();

    /** Any other may show rows that were never written to it, as MERGE and FEDERATED do. */
    private static final Set<String> ENGINES_THAT_START_EMPTY =
            Set.of("", "innodb", "myisam", "aria", "memory", "archive", "csv", "rocksdb", "blackhole");

    /** By their names as the server logs them. One that surely did not exist is missing. */
    private final Map<TableName, TableState> states = new HashMap<>();

    private TablesBefore() {}

    public static TablesBefore of(Statement statement, Schema schema) {
        if (statement.kind() == StatementKind.NONE || statement.kind() == StatementKind.DATA) {
            return NONE;
        }
        TablesBefore before = new TablesBefore();
        for (Subject subject : statement.subjects()) {
            TableName name = subject.tableName();
            if (name != null && !schema.isSurelyAbsent(name)) {
                before.states.put(schema.fold(name), schema.table(name));
            }
        }
        return before;
    }

    /** What the statement did to each of its subjects, in their order. */
    public List<SchemaChange> changesBy(Statement statement, Schema after, UnaryOperator<TableName> spelling) {
        Moves moves = new Moves(statement, after, states.keySet());
        List<SchemaChange> changes = new ArrayList<>();
        for (Subject subject : statement.subjects()) {
            Set<RowEffect> effects = new HashSet<>(statement.action().rowEffects());
            if (moves.isUnknown(subject)) {
                effects.add(RowEffect.UNKNOWN);
            }
            Kind kind = statement.action().kind();
            if (discardsRows(kind)) {
                effects.add(RowEffect.EMPTIED);
            }
            TableName name = subject.tableName();
            changes.add(
                    name == null
                            ? new SchemaChange(kind, null, null, null, null, Map.of(), effects)
                            : ofTable(kind, moves.of(name), after, spelling, effects));
        }
        for (Change step : statement.changes()) {
            if (step instanceof Change.CopyTable copy) {
                changes.replaceAll(
                        change -> change.oldName() == null ? change.like(spelling.apply(copy.original())) : change);
            }
        }
        return changes;
    }

    private static boolean discardsRows(Kind kind) {
        return switch (kind) {
            case REPLACE_TABLE, TRUNCATE_TABLE, DROP_TABLE, REPLACE_DATABASE, DROP_DATABASE -> true;
            default -> false;
        };
    }

    private SchemaChange ofTable(
            Kind stated, Moves.Move move, Schema schema, UnaryOperator<TableName> spelling, Set<RowEffect> effects) {
        TableName from = move.from();
        TableName to = move.to();
        TableState old =
                from == null ? TableState.NEVER_SEEN : states.getOrDefault(schema.fold(from), TableState.NEVER_SEEN);
        TableState now = to == null ? TableState.NEVER_SEEN : schema.table(to);
        if (old.equals(TableState.VIEW) || now.equals(TableState.VIEW) || (from == null && to == null)) {
            return new SchemaChange(
                    stated == Kind.RENAME_TABLE ? Kind.OTHER : stated, null, null, null, null, Map.of(), effects);
        }
        DeclaredTable before = old.definition();
        DeclaredTable after = now.definition();
        Map<String, String> kept = Map.of();
        if (from == null) {
            if (after == null || !ENGINES_THAT_START_EMPTY.contains(after.engine())) {
                effects.add(RowEffect.UNKNOWN);
            }
        } else if (to == null) {
            effects.add(RowEffect.EMPTIED);
        } else if (before != null && after != null && !effects.contains(RowEffect.UNKNOWN)) {
            kept = keptColumns(
                    before, move.alteration(), schema.database(from.database()).charset(), effects);
        } else if (stated != Kind.OTHER && stated != Kind.TRUNCATE_TABLE) {
            effects.add(RowEffect.UNKNOWN);
        }
        boolean renamed = from != null && to != null && !schema.fold(from).equals(schema.fold(to));
        TableName oldName = from == null ? null : spelling.apply(from);
        TableName newName = to == null ? null : spelling.apply(to);
        return new SchemaChange(
                renamed ? Kind.RENAME_TABLE : stated,
                oldName,
                newName,
                oldName == null ? null : old.ofRows(oldName),
                newName == null ? null : now.ofRows(newName),
                kept,
                effects);
    }

    private static Map<String, String> keptColumns(
            DeclaredTable before, Alteration alteration, String databaseCharset, Set<RowEffect> effects) {
        try {
            ColumnChanges changes = alteration.changesTo(before, databaseCharset);
            effects.addAll(changes.effects());
            return changes.kept();
        } catch (NotUnderstoodException e) {
            effects.add(RowEffect.UNKNOWN);
            return Map.of();
        }
    }
}
