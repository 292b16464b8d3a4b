package dev.tailrace.sink.sql.state;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.Mapping;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables of one mirror, as its open transaction leaves them. */
public final class MirroredTables {
    private final StateTable state;
    private final Dialect dialect;
    private final Mapping mapping;
    private final Map<TableName, MirroredTable> bySource = new HashMap<>();
    private final Map<String, MirroredTable> byTarget = new HashMap<>();
    private final Set<String> unsaved = new HashSet<>();

    public MirroredTables(StateTable state, Dialect dialect, Mapping mapping) {
        this.state = state;
        this.dialect = dialect;
        this.mapping = mapping;
        if (state.exists()) {
            state.read(StateTable.Kind.TABLE).forEach((name, data) -> add(StateFormat.readTable(name, data)));
        }
    }

    public @Nullable MirroredTable find(TableName source) {
        return bySource.get(source);
    }

    public List<MirroredTable> all() {
        return List.copyOf(bySource.values());
    }

    /** The table's entry, which is made if its name in the target is free. */
    public MirroredTable claim(TableName source) {
        MirroredTable table = bySource.get(source);
        if (table == null) {
            table = reserve(source, true);
            String target = dialect.identityOf(table.name);
            if (unsaved.add(target)) {
                state.claim(target, StateFormat.write(table));
            }
        }
        return table;
    }

    /**
     * As {@link #claim} for a table that has no entry, but only in memory.
     *
     * @param stateExists whether there is a state table, in which other mirrors may have claims
     */
    public MirroredTable reserve(TableName source, boolean stateExists) {
        MirroredTable table = new MirroredTable(source, mapping.targetOf(source, dialect));
        String target = dialect.identityOf(table.name);
        MirroredTable own = byTarget.get(target);
        Optional<String> other = stateExists ? state.otherOwnerOf(target) : Optional.empty();
        if (own != null || other.isPresent() || target.equals(dialect.identityOf(state.name()))) {
            String holder = own != null
                    ? own.source.toString()
                    : other.map(sink -> "a table of the mirror '" + sink + "'").orElse("the mirror's state");
            throw new TailraceException(
                    "Both " + source + " and " + holder + " would be " + table.name
                            + " in the target. Exclude one, or set a target that tells them apart with {source}, {database} and {table}.");
        }
        add(table);
        return table;
    }

    /** Whether the table's name in the target is the one that this source table gets. */
    public boolean wouldKeepName(MirroredTable table, TableName source) {
        return dialect.identityOf(table.name).equals(dialect.identityOf(mapping.targetOf(source, dialect)));
    }

    /** Hands the entry on if both names lead to one table, as where several databases share a schema. */
    public void followRename(TableName from, TableName to) {
        MirroredTable table = bySource.get(from);
        if (table != null && !from.equals(to) && wouldKeepName(table, to)) {
            forget(table);
            table.source = to;
            add(table);
        }
    }

    public void changed(MirroredTable table) {
        table.revision++;
        unsaved.add(dialect.identityOf(table.name));
    }

    public void forget(MirroredTable table) {
        changed(table);
        bySource.remove(table.source);
        byTarget.remove(dialect.identityOf(table.name));
    }

    /** The statements that store what has changed since the last call. */
    public List<String> drainSaves() {
        Map<String, byte @Nullable []> values = new HashMap<>();
        for (String target : unsaved) {
            MirroredTable table = byTarget.get(target);
            values.put(target, table == null ? null : StateFormat.write(table));
        }
        unsaved.clear();
        return state.put(StateTable.Kind.TABLE, values);
    }

    private void add(MirroredTable table) {
        bySource.put(table.source, table);
        byTarget.put(dialect.identityOf(table.name), table);
    }
}
