package dev.tailrace.sink.sql;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Mapping;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.replay.ExistingTables;
import dev.tailrace.sink.sql.state.MirroredTable;
import dev.tailrace.sink.sql.state.MirroredTables;
import dev.tailrace.sink.sql.state.StateTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tests the target's rights, names and existing tables against the source's tables. It changes nothing. */
final class TablesCheck {
    private static final String TOPIC = "mirror";
    private static final int MOST_FINDINGS = 20;

    private final Mapping mapping;
    private final Session session;
    private final boolean hasState;
    private final MirroredTables known;
    private final Set<String> permitted = new HashSet<>();

    TablesCheck(MirrorSettings settings, Session session) {
        this.session = session;
        mapping = settings.mapping();
        StateTable state = new StateTable(session, settings);
        hasState = state.exists();
        known = new MirroredTables(state, session.dialect(), mapping);
    }

    List<Finding> of(List<Table> tables, Predicate<TableName> copied) {
        List<Finding> findings = new ArrayList<>();
        Set<String> present = new HashSet<>();
        session.catalogue()
                .tablesStartingWith("")
                .forEach(name -> present.add(session.dialect().identityOf(name)));
        for (Table table : tables) {
            try {
                check(table, copied.test(table.name()), present);
            } catch (TransientException e) {
                throw e;
            } catch (TailraceException e) {
                findings.add(Finding.failure(TOPIC, e));
            }
        }
        return findings.isEmpty() && !tables.isEmpty()
                ? List.of(Finding.ok(TOPIC, "The target can hold the source's tables, " + tables.size() + " in all."))
                : findings.subList(0, Math.min(findings.size(), MOST_FINDINGS));
    }

    private void check(Table table, boolean copied, Set<String> present) {
        MirroredTable entry = known.find(table.name());
        entry = entry == null ? known.reserve(table.name(), hasState) : entry;
        if (!permitted.contains(entry.name.schema())
                || present.contains(session.dialect().identityOf(entry.name))) {
            session.catalogue().checkRights(entry.name);
            permitted.add(entry.name.schema());
        }
        // One that the mirror has is at the mirror's position, where the table may have had other columns.
        if (entry.live == null) {
            ExistingTables.adopt(session, mapping, entry.name, table, copied);
        } else {
            session.catalogue().checkForeignKeysTo(entry.name::equals);
        }
    }
}
