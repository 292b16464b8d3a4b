package dev.tailrace.schema.statement;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Alteration;
import dev.tailrace.schema.state.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows each table of a statement from the name that it had before to the name that it has afterwards. */
final class Moves {
    private static final Alteration UNALTERED = new Alteration(List.of());

    /**
     * @param from null if the table is new
     * @param to null if it is gone
     */
    record Move(@Nullable TableName from, @Nullable TableName to, Alteration alteration) {}

    private final Schema schema;
    private final Set<Subject> unknown = new HashSet<>();
    /** By the name that each table has so far. A name that has been given up has a move to nowhere. */
    private final Map<TableName, Move> byNewName = new HashMap<>();

    private final Map<TableName, Move> byOldName = new HashMap<>();

    /** @param existing the names that tables may have had before */
    Moves(Statement statement, Schema schema, Set<TableName> existing) {
        this.schema = schema;
        for (Change change : statement.changes()) {
            if (change instanceof Change.AlterTable alter) {
                put(new Move(take(alter.name()).from, alter.name(), alter.alteration()));
            } else if (change instanceof Change.RenameTable rename) {
                if (!rename.conditional()
                        || existing.contains(schema.fold(rename.from()))
                        || byNewName.containsKey(schema.fold(rename.from()))) {
                    Move earlier = take(rename.from());
                    put(new Move(earlier.from, rename.to(), earlier.alteration));
                }
            } else if (change instanceof Change.CreateTable create) {
                create(create.name(), create.conditional(), existing);
            } else if (change instanceof Change.CopyTable copy) {
                create(copy.name(), copy.conditional(), existing);
            } else if (change instanceof Change.DropTable drop) {
                put(new Move(take(drop.name()).from, null, UNALTERED));
            } else if (change instanceof Change.DropUnlessTable drop && schema.isSurelyAbsent(drop.name())) {
                put(new Move(take(drop.name()).from, null, UNALTERED));
            } else if (change instanceof Change.Unknown lost) {
                unknown.add(lost.subject());
                TableName name = lost.subject().tableName();
                if (name != null && statement.action().kind() == SchemaChange.Kind.REPLACE_TABLE) {
                    create(name, false, existing);
                }
            }
        }
    }

    /** The table that has the name afterwards, or else the one that had it before. */
    Move of(TableName name) {
        Move arrived = byNewName.get(schema.fold(name));
        if (arrived == null) {
            return new Move(name, name, UNALTERED);
        }
        return arrived.to != null ? arrived : byOldName.getOrDefault(schema.fold(name), arrived);
    }

    /** Whether a part of the statement that bears on the subject was not understood. */
    boolean isUnknown(Subject subject) {
        TableName name = subject.tableName();
        TableName from = name == null ? null : of(name).from;
        return unknown.contains(subject) || (from != null && unknown.contains(Subject.of(from)));
    }

    private void create(TableName name, boolean conditional, Set<TableName> existing) {
        if (!conditional || !existing.contains(schema.fold(name))) {
            put(new Move(null, name, UNALTERED));
        }
    }

    private Move take(TableName name) {
        Move held = byNewName.put(schema.fold(name), new Move(null, null, UNALTERED));
        return held == null ? new Move(name, name, UNALTERED) : held;
    }

    private void put(Move move) {
        if (move.to != null) {
            byNewName.put(schema.fold(move.to), move);
        }
        if (move.from != null) {
            byOldName.put(schema.fold(move.from), move);
        }
    }
}
