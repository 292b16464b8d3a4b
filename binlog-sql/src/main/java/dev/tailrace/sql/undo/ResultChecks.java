package dev.tailrace.sql.undo;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sql.script.Literals;
import dev.tailrace.sql.script.RowStatements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Reads every row back once all are written, because a trigger can alter the row that fires it, or one that is already
 * back. Only the last statement for each row says how it must be. So that memory does not grow, those are found for a
 * share of the rows at a time.
 */
final class ResultChecks {
    private static final int ROWS_AT_ONCE = 200_000;

    /** @param identity the key's columns, or all if there is none */
    private record Checked(RowStatements statements, long seed, List<Column> identity, boolean keyed) {}

    private interface Outcome {
        void take(long identity, Checked table, Literals row, boolean present);
    }

    private final Map<Trail, Checked> tables = new HashMap<>();
    private final long shares;
    private long step;

    ResultChecks(Map<Trail, RowStatements> statements, List<Trail> trails) {
        Map<TableName, List<Trail>> byName = trails.stream().collect(Collectors.groupingBy(Trail::name));
        for (List<Trail> ofTable : byName.values()) {
            Trail first = ofTable.get(0);
            boolean keyed = !first.today().key().isEmpty();
            // Without a key that stays, a row cannot be followed from one definition to the next.
            boolean followed =
                    keyed && ofTable.stream().allMatch(trail -> keyOf(trail).equals(keyOf(first)));
            for (Trail trail : followed ? ofTable : List.of(first)) {
                List<Column> identity = keyed ? trail.today().key() : trail.written();
                tables.put(
                        trail,
                        new Checked(
                                requireNonNull(statements.get(trail)),
                                (long) first.number() << Integer.SIZE,
                                identity,
                                keyed));
            }
        }
        shares = 1 + tables.keySet().stream().mapToLong(Trail::rows).sum() / ROWS_AT_ONCE;
    }

    private static List<Object> keyOf(Trail trail) {
        return trail.today().key().stream()
                .<Object>map(
                        column -> List.of(requireNonNull(trail.today().names().get(column.name())), column.type()))
                .toList();
    }

    /** @param rows gives a reader all rows, in the script's order */
    void write(Consumer<RowSpool.Reader> rows) {
        for (long share = 0; share < shares; share++) {
            Map<Long, Long> lastSteps = new HashMap<>();
            walk(rows, share, (identity, table, row, present) -> lastSteps.put(identity, step));
            walk(rows, share, (identity, table, row, present) -> {
                // A keyless row may rightly have its equals.
                if (lastSteps.remove(identity, step) && (present || table.keyed)) {
                    table.statements.writeCheck(row, present);
                }
            });
        }
    }

    private void walk(Consumer<RowSpool.Reader> rows, long share, Outcome outcome) {
        step = 0;
        rows.accept((trail, before, after) -> {
            Checked table = tables.get(trail);
            if (table != null) {
                visit(table, after, false, share, outcome);
                visit(table, before, true, share, outcome);
            }
        });
    }

    private void visit(Checked table, Literals row, boolean present, long share, Outcome outcome) {
        if (row.count() == 0) {
            return;
        }
        long identity = table.seed;
        for (Column column : table.identity) {
            identity = row.hash(column.index(), identity);
        }
        step++;
        if ((identity >>> Short.SIZE) % shares == share) {
            outcome.take(identity, table, row, present);
        }
    }
}
