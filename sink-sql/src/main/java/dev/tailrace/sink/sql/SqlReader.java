package dev.tailrace.sink.sql;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.ReadBack;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.state.MirroredTables;
import dev.tailrace.sink.sql.state.StateTable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a SQL mirror back. Each table is one SELECT, and no transaction outlasts it. */
final class SqlReader implements MirrorReader {
    private final MirrorSettings settings;
    private Session session;
    private ReadBack readBack;

    /** For each table, whether it took no changes when the checkpoint was last read. Its copy may not be in that yet. */
    private Map<TableName, Boolean> frozen = Map.of();

    SqlReader(MirrorSettings settings) {
        this.settings = settings;
        session = settings.sessions().get();
        readBack = session.readBack();
    }

    @Override
    public Checkpoint checkpoint() {
        StateTable state = new StateTable(session, settings);
        Checkpoint checkpoint = state.checkpoint();
        frozen = new MirroredTables(state, session.dialect(), settings.mapping())
                .all().stream()
                        .filter(table -> !table.dropped)
                        .collect(Collectors.toMap(table -> table.source, table -> table.frozen));
        session.commit();
        return checkpoint;
    }

    @Override
    public Set<TableName> tables() {
        return frozen.keySet();
    }

    @Override
    public Coverage read(Table table, ValueVisitor values, Runnable endOfRow) {
        if (frozen.getOrDefault(table.name(), false)) {
            return Coverage.AWAITS_COPY;
        }
        TargetName target = settings.mapping().targetOf(table.name(), session.dialect());
        Map<String, String> types = session.catalogue().columns(target);
        List<ReadBack.StoredColumn> present = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (Column column : table.columns()) {
            ReadBack.StoredColumn stored = find(column, types);
            if (stored == null) {
                missing.add(column.name());
            } else {
                present.add(stored);
            }
        }
        try {
            if (!present.isEmpty()) {
                readBack.read(target, present, values, endOfRow);
            }
            session.commit();
        } catch (TailraceException e) {
            session.close();
            session = settings.sessions().get();
            readBack = session.readBack();
            if (session.catalogue().columns(target).equals(types)) {
                throw e;
            }
            return Coverage.AWAITS_COPY; // The sink has just altered it.
        }
        return types.isEmpty() ? Coverage.NO_TABLE : new Coverage(true, missing, true);
    }

    private ReadBack.@Nullable StoredColumn find(Column column, Map<String, String> types) {
        String name = session.dialect().fitColumn(column.name());
        String type = types.get(name);
        return type == null ? null : new ReadBack.StoredColumn(column, name, type);
    }

    @Override
    public boolean numberFrom(Table table, Column column, BigInteger next) {
        TargetName target = settings.mapping().targetOf(table.name(), session.dialect());
        ReadBack.StoredColumn stored = find(column, session.catalogue().columns(target));
        if (stored == null) {
            throw new TailraceException(target + " has just lost the column " + column.name() + ". Run this again.");
        }
        readBack.numberFrom(target, stored, next);
        session.commit();
        return true;
    }

    @Override
    public void close() {
        session.close();
    }
}
