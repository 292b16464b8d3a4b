package dev.tailrace.sql.undo;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sql.script.Literals;
import dev.tailrace.sql.script.TargetTable;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One definition under which chosen rows were logged, followed through later DDL to the table of today. */
final class Trail {
    private final int number;
    private final Table logged;
    private final List<Column> written;
    private final Map<ChangeType, Long> rows = new EnumMap<>(ChangeType.class);
    private final Set<String> doubts = new LinkedHashSet<>();
    private final boolean[] updated;
    private TargetTable today;
    private TableName name;
    private @Nullable String loss;

    Trail(int number, Table logged) {
        this.number = number;
        this.logged = logged;
        today = TargetTable.same(logged);
        name = logged.name();
        updated = new boolean[logged.columns().size()];
        TableDetails details = logged.details();
        written = logged.columns().stream()
                .filter(column -> !details.column(column.name()).source().isGenerated())
                .toList();
    }

    int number() {
        return number;
    }

    Table logged() {
        return logged;
    }

    /** The logged columns that are not generated. */
    List<Column> written() {
        return written;
    }

    TargetTable today() {
        return today;
    }

    /** The table's latest name. */
    TableName name() {
        return name;
    }

    /** Why the rows have no table to go back to, as a clause; null if they have. */
    @Nullable
    String loss() {
        return loss;
    }

    /** Why the rows may not go back whole, as clauses. */
    Set<String> doubts() {
        return doubts;
    }

    boolean isWhole(Literals image) {
        for (int i = 0; i < written.size() && image.count() > 0; i++) {
            if (!image.has(written.get(i).index())) {
                return false;
            }
        }
        return true;
    }

    void count(ChangeType type, Literals before, Literals after) {
        rows.merge(type, 1L, Long::sum);
        for (int i = 0; i < updated.length && type == ChangeType.UPDATE; i++) {
            updated[i] = updated[i] || !before.sameAs(after, i);
        }
    }

    long rows(ChangeType type) {
        return rows.getOrDefault(type, 0L);
    }

    long rows() {
        return rows.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Whether a chosen update changed this logged column. */
    boolean wasUpdated(Column column) {
        return updated[column.index()];
    }

    void lose(String why) {
        loss = loss == null ? why : loss;
    }

    /** @param when such as "in 0-1-7" */
    void follow(SchemaChange change, String when) {
        Table after = change.after();
        Set<RowEffect> effects = change.rowEffects();
        name = Objects.requireNonNullElse(change.newName(), name);
        if (change.kind() == SchemaChange.Kind.OTHER && effects.isEmpty()) {
            return;
        }
        if (after == null || effects.contains(RowEffect.EMPTIED) || effects.contains(RowEffect.UNKNOWN)) {
            lose("it " + Objects.requireNonNullElse(Losses.ofRows(change), Losses.UNKNOWN) + " " + when);
            return;
        }
        String rewrite = Losses.ofRows(change);
        if (rewrite != null) {
            doubts.add("it " + rewrite + " " + when);
        }
        Map<String, String> newNames = new HashMap<>();
        change.keptColumns().forEach((now, then) -> newNames.put(then, now));
        Map<String, String> names = new HashMap<>();
        today.names().forEach((original, latest) -> {
            if (newNames.containsKey(latest)) {
                names.put(original, newNames.get(latest));
            } else if (!today.target().details().column(latest).source().isGenerated()) {
                doubts.add("its column " + latest + " was dropped " + when);
            }
        });
        today = new TargetTable(logged, after, names, untouchedAfter(change, after));
    }

    /** The added columns of which the definition still tells what they were filled with. */
    private Set<String> untouchedAfter(SchemaChange change, Table after) {
        Set<String> untouched = new HashSet<>();
        TableDetails details = after.details();
        for (Column column : after.columns()) {
            ColumnDetails now = details.column(column.name());
            String oldName = change.keptColumns().get(column.name());
            if (TargetTable.asFilled(column, now.source()) != null
                    && (oldName == null || keepsDefault(oldName, column, now))) {
                untouched.add(column.name());
            }
        }
        return untouched;
    }

    private boolean keepsDefault(String oldName, Column column, ColumnDetails now) {
        ColumnDetails then = today.target().details().column(oldName);
        return today.untouched().contains(oldName)
                && today.target().column(oldName).orElseThrow().nullable() == column.nullable()
                && then.source() == now.source()
                && Objects.equals(then.text(), now.text());
    }
}
