package dev.tailrace.launcher.choice;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import dev.tailrace.engine.condition.Condition;
import dev.tailrace.engine.condition.RowTest;
import dev.tailrace.engine.condition.Truth;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What {@code --where} chooses: the changes in which either image meets the condition. A sink's rule instead keeps a
 * copy of the matching rows, and so turns an update into an insert or a delete. For one thread.
 */
final class RowCondition extends TableCache<RowTest> {
    private final Condition condition;
    private final Consumer<String> doubts;
    private final Set<String> reported = new HashSet<>();
    private boolean fitsSomeTable;
    private boolean hasMisfits;

    /** @param doubts hears once of each table whose rows the condition cannot decide, in a sentence */
    RowCondition(Condition condition, Consumer<String> doubts) {
        this.condition = condition;
        this.doubts = doubts;
    }

    /** A change that its images cannot decide is chosen, so that a row's history has no gap. */
    boolean chooses(RowChange change) {
        RowTest test = get(change.definition());
        Row before = change.before();
        Row after = change.after();
        Truth earlier = before == null ? Truth.FALSE : test.test(before);
        if (earlier == Truth.TRUE) {
            return true;
        }
        Truth later = after == null ? Truth.FALSE : test.test(after);
        if (later == Truth.UNDECIDED && before != null && after != null) {
            later = test.test(after.over(before));
        }
        if (later != Truth.TRUE && (earlier == Truth.UNDECIDED || later == Truth.UNDECIDED)) {
            report("--where cannot decide some changes of "
                    + change.definition().name() + ", since the server did"
                    + " not log all their columns. Use the primary key, or set binlog_row_image = FULL.");
            return true;
        }
        return later == Truth.TRUE;
    }

    /** To be called at the end. */
    void checkFitsSomeTable() {
        if (hasMisfits && !fitsSomeTable) {
            throw new ConfigurationException("--where fits none of the tables that have changes. Check its columns.");
        }
    }

    @Override
    protected RowTest prepare(Table table) {
        try {
            RowTest test = condition.bind(name -> table.column(name).orElseThrow(() -> lacks(table, name)));
            fitsSomeTable = true;
            return test;
        } catch (ConfigurationException e) {
            hasMisfits = true;
            report("--where cannot choose rows of " + table.name() + ". " + e.getMessage()
                    + " Choose tables with --include or --exclude.");
            return row -> Truth.FALSE;
        }
    }

    private static ConfigurationException lacks(Table table, String name) {
        return new ConfigurationException("It has no column " + name
                + (table.typed()
                        ? ", only " + table.columns().stream().map(Column::name).collect(Collectors.joining(", ")) + "."
                        : ", since the names of its columns are not known: pass --schema or a server."));
    }

    private void report(String doubt) {
        if (reported.add(doubt)) {
            doubts.accept(doubt);
        }
    }
}
