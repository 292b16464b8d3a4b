package dev.tailrace.sink.sql.state;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the target holds of one source table. All but {@link #revision} is stored, through {@link MirroredTables#changed}.
 *
 * <p>Every table is first built as a <em>shadow</em> under a name of its own, and is then published: renamed into place, or
 * its rows moved into the table that readers know.
 */
public final class MirroredTable {
    public TableName source;
    public final TargetName name;

    /** The table that readers see. */
    public @Nullable TargetTable live;

    public @Nullable TargetTable shadow;

    /** Whether it waits for a copy, and the live table takes no changes until then. */
    public boolean frozen;

    /** Whether the source has dropped it, and the live table was kept. */
    public boolean dropped;

    /** Whether the shadow has had a change. It then has its key, and a copied row may find its key taken. */
    public boolean shadowChanged;

    /** The columns that DDL has dropped while it was frozen, as opposed to those that a rule has. */
    public final Set<String> droppedColumns = new TreeSet<>();

    /** Goes up with each change. */
    public int revision;

    MirroredTable(TableName source, TargetName name) {
        this.source = source;
        this.name = name;
    }

    /** The live table, if it is up to date. */
    public @Nullable TargetTable current() {
        return frozen || dropped ? null : live;
    }
}
