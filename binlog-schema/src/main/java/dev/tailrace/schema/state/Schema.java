package dev.tailrace.schema.state;

import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's databases and tables at one position. It remembers what has changed since it was last settled. */
public final class Schema {
    private static final int REMEMBERED_NAMES = 1000;

    private final NameRules names;
    final UndoableMap<String, DatabaseState> databases = new UndoableMap<>(String::compareTo, null);
    final UndoableMap<TableName, TableState> tables = new UndoableMap<>(Schema::byDatabase, this::replaced);

    /** One instance of each, for the thousands of alike tables that tenants and shards make. */
    private final Map<DeclaredTable, WeakReference<DeclaredTable>> definitions = new WeakHashMap<>();

    /**
     * Lets the common DROP IF EXISTS, CREATE IF NOT EXISTS be understood. Losing it costs only a look at the catalogue.
     */
    private final Set<Object> recentlyDropped = new LinkedHashSet<>();

    private final TemporaryTables temporary = new TemporaryTables();
    private final ChildIndex children = new ChildIndex();
    private @Nullable Consumer<TableName> watcher;

    public Schema(NameRules names) {
        this.names = names;
    }

    public NameRules names() {
        return names;
    }

    public Schema copy() {
        Schema copy = new Schema(names);
        copy.databases.now().putAll(databases.now());
        copy.tables.now().putAll(tables.now());
        tables.now().forEach((name, state) -> copy.children.replace(name, null, state));
        return copy;
    }

    /** This schema on a server that ignores the case of names; null if it has tables that only case sets apart. */
    public @Nullable Schema folded(Dialect server) {
        Schema folded = new Schema(NameRules.of(server, true));
        databases.now().forEach(folded::put);
        tables.now().forEach(folded::put);
        return folded.tableNames().size() == tableNames().size() ? folded : null;
    }

    /** The name as the server logs it with rows. */
    public String fold(String name) {
        return names.fold(name);
    }

    public TableName fold(TableName name) {
        return names.foldsCase() ? new TableName(fold(name.database()), fold(name.table())) : name;
    }

    public TableState table(TableName name) {
        return tables.now().getOrDefault(fold(name), TableState.NEVER_SEEN);
    }

    public boolean has(TableName name) {
        return tables.now().containsKey(fold(name));
    }

    public boolean isSurelyAbsent(TableName name) {
        return !has(name) && (database(name.database()).listed() || recentlyDropped.contains(fold(name)));
    }

    /** Whether the name may be that of a table which is not wholly known. */
    public boolean lacksDefinition(TableName name) {
        return !isSurelyAbsent(name)
                && !table(name).isComplete()
                && !table(name).equals(TableState.VIEW);
    }

    public void put(TableName name, TableState state) {
        DeclaredTable definition = state.definition();
        tables.put(fold(name), definition == null ? state : state.withDefinition(shared(definition)));
    }

    private DeclaredTable shared(DeclaredTable definition) {
        DeclaredTable first =
                definitions.computeIfAbsent(definition, WeakReference::new).get();
        return first == null ? definition : first;
    }

    public void markUnknown(TableName name, String why) {
        put(name, table(name).withUnknownReason(why));
    }

    /** A temporary table has taken the name. */
    public void shadow(TableName name, long connection) {
        temporary.add(fold(name), connection, isShadowed(name));
        if (has(name)) {
            put(name, table(name).withShadow(true));
        }
    }

    /** The connection's temporary table has given up the name. */
    public void unshadow(TableName name, long connection) {
        if (temporary.remove(fold(name), connection) && has(name)) {
            put(name, table(name).withShadow(false));
        }
    }

    /** Whether the log has shown a temporary table of this name, and not its end. */
    public boolean isShadowed(TableName name) {
        return table(name).shadowed() || temporary.has(fold(name));
    }

    /** Whether the name surely means a temporary table in this connection. */
    public boolean isTemporary(TableName name, long connection) {
        return temporary.isHeldBy(fold(name), connection);
    }

    /** Whether it is shadowed, and we cannot tell in which connections. */
    public boolean isShadowedSomewhere(TableName name) {
        return isShadowed(name) && !temporary.knowsAllHoldersOf(fold(name));
    }

    public void drop(TableName name) {
        tables.put(fold(name), null);
        rememberDrop(fold(name));
    }

    public Set<TableName> tableNames() {
        return Collections.unmodifiableSet(tables.now().keySet());
    }

    public List<TableName> tablesIn(String database) {
        String folded = fold(database);
        return List.copyOf(tables.now()
                .subMap(new TableName(folded, ""), new TableName(folded + '\0', ""))
                .keySet());
    }

    /** The tables that are known to have a foreign key to this one. */
    public List<TableName> childrenOf(TableName parent) {
        return children.childrenOf(fold(parent));
    }

    /** Tells this one watcher the name of each table that changes from now on, or whose change is taken back. */
    public void watch(Consumer<TableName> only) {
        watcher = only;
    }

    private void replaced(TableName name, @Nullable TableState before, @Nullable TableState after) {
        children.replace(name, before, after);
        if (watcher != null) {
            watcher.accept(name);
        }
    }

    private static int byDatabase(TableName one, TableName other) {
        int order = one.database().compareTo(other.database());
        return order != 0 ? order : one.table().compareTo(other.table());
    }

    public Set<String> databaseNames() {
        return Collections.unmodifiableSet(databases.now().keySet());
    }

    public DatabaseState database(String name) {
        return databases.now().getOrDefault(fold(name), DatabaseState.UNKNOWN);
    }

    public boolean isSurelyAbsent(String database) {
        return !databases.now().containsKey(fold(database)) && recentlyDropped.contains(fold(database));
    }

    public void put(String database, DatabaseState state) {
        databases.put(fold(database), state);
    }

    public void drop(String database) {
        tablesIn(database).forEach(name -> tables.put(name, null));
        databases.put(fold(database), null);
        rememberDrop(fold(database));
    }

    /** Fills the gaps in this schema from another account of the same position. */
    public void adopt(Schema other) {
        adopt(other, other.tableNames());
        other.databases.now().forEach((name, theirs) -> {
            DatabaseState mine = database(name);
            String charset = mine.charset().isEmpty() ? theirs.charset() : mine.charset();
            put(name, new DatabaseState(charset, mine.listed() || theirs.listed()));
        });
    }

    /** As {@link #adopt(Schema)}, for these tables alone. */
    public void adopt(Schema other, Collection<TableName> names) {
        for (TableName name : names) {
            TableState theirs = other.table(name);
            if (theirs.isComplete()
                    ? !table(name).isComplete()
                    : other.has(name) && !has(name) && !isSurelyAbsent(name)) {
                put(name, table(name).writesThrough() ? theirs.writingThrough() : theirs);
            }
        }
    }

    /** Keeps what has changed: {@link #revert} will come back to this. */
    public void settle() {
        databases.settle();
        tables.settle();
    }

    /** As {@link #settle}, but the result takes these changes back, once all later ones have been. */
    public Runnable settleForNow() {
        Runnable ofDatabases = databases.settleForNow();
        Runnable ofTables = tables.settleForNow();
        return () -> {
            ofDatabases.run();
            ofTables.run();
            temporary.forgetHolders();
        };
    }

    public void revert() {
        databases.revert();
        tables.revert();
        temporary.forgetHolders();
        forgetDrops();
    }

    /** What was dropped is absent only from then on, so going back in time must forget it. */
    public void forgetDrops() {
        recentlyDropped.clear();
    }

    private void rememberDrop(Object name) {
        recentlyDropped.add(name);
        if (recentlyDropped.size() > REMEMBERED_NAMES) {
            recentlyDropped.remove(recentlyDropped.iterator().next());
        }
    }
}
