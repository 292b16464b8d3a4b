package dev.tailrace.schema.statement;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.RelativeKeys;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Keeps the foreign keys of a schema's tables true when their parents change. */
public final class References {
    private References() {}

    /** The tables whose foreign keys the statement may change, though it does not name them. */
    public static List<TableName> affectedBy(Statement statement, Schema schema) {
        List<TableName> children = new ArrayList<>();
        for (Change change : statement.changes()) {
            if (change instanceof Change.RenameTable rename) {
                children.addAll(schema.childrenOf(rename.from()));
            } else if (change instanceof Change.AlterTable alter
                    && !alter.alteration().renamedColumns().isEmpty()) {
                children.addAll(schema.childrenOf(alter.name()));
            } else if (change instanceof Change.Unknown unknown
                    && unknown.subject().table() != null) {
                children.addAll(
                        schema.childrenOf(requireNonNull(unknown.subject().tableName())));
            }
        }
        return children;
    }

    static void renameParent(Schema schema, TableName from, TableName to) {
        replaceKeysTo(schema, from, key -> key.referringTo(schema.fold(to), key.parentColumns()));
    }

    /** @param renamed from old names to new ones */
    static void renameColumns(Schema schema, TableName parent, Map<String, String> renamed) {
        if (renamed.isEmpty()) {
            return;
        }
        Map<String, String> folded = new HashMap<>();
        renamed.forEach((old, name) -> folded.put(schema.names().foldColumn(old), name));
        replaceKeysTo(
                schema,
                parent,
                key -> key.referringTo(
                        key.parent(),
                        key.parentColumns().stream()
                                .map(column ->
                                        folded.getOrDefault(schema.names().foldColumn(column), column))
                                .toList()));
    }

    /** The parent may have been renamed, or its columns. */
    static void forgetKeysTo(Schema schema, TableName parent) {
        for (TableName child : schema.childrenOf(parent)) {
            DeclaredTable table = requireNonNull(schema.table(child).definition());
            schema.put(
                    child,
                    schema.table(child)
                            .withDefinition(table.withDetails(table.details().withForeignKeys(null))));
        }
    }

    /** A child that moves to another database leaves its parents where they are. */
    static TableState moved(TableState state, TableName from, TableName to) {
        DeclaredTable table = state.definition();
        if (table == null || table.details().foreignKeysOf(from).isEmpty()) {
            return state;
        }
        List<ForeignKey> keys = new ArrayList<>();
        for (ForeignKey key : requireNonNull(table.details().foreignKeys())) {
            TableName parent = RelativeKeys.parentOf(key, from);
            keys.add(RelativeKeys.relativize(
                    key.referringTo(parent.equals(from) ? to : parent, key.parentColumns()), to));
        }
        return state.withDefinition(table.withDetails(table.details().withForeignKeys(keys)));
    }

    /** The table with its parents' names as the server logs them. */
    static DeclaredTable folded(Schema schema, TableName name, DeclaredTable table) {
        return schema.names().foldsCase()
                ? replaceKeys(
                        schema.fold(name),
                        table,
                        key -> key.referringTo(schema.fold(key.parent()), key.parentColumns()))
                : table;
    }

    private static void replaceKeysTo(Schema schema, TableName parent, UnaryOperator<ForeignKey> replacement) {
        for (TableName child : schema.childrenOf(parent)) {
            DeclaredTable table = replaceKeys(
                    child,
                    requireNonNull(schema.table(child).definition()),
                    key -> key.parent().equals(schema.fold(parent)) ? replacement.apply(key) : key);
            schema.put(child, schema.table(child).withDefinition(table));
        }
    }

    private static DeclaredTable replaceKeys(
            TableName name, DeclaredTable table, UnaryOperator<ForeignKey> replacement) {
        List<ForeignKey> keys = table.details().foreignKeysOf(name).stream()
                .map(key -> RelativeKeys.relativize(replacement.apply(key), name))
                .toList();
        return keys.isEmpty() ? table : table.withDetails(table.details().withForeignKeys(keys));
    }
}
