package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.DuplicateKeyException;
import dev.tailrace.sink.sql.destination.RowStatements;
import dev.tailrace.sql.UnfitValueException;
import dev.tailrace.sql.mysql.MySqlLiterals;
import java.util.List;
import java.util.function.BiFunction;

/** Has one table's rows encoded and sent, and says which row or table a failure is about. */
record TableSender(Table table, RowStatements statements, Applier applier, StaleTables stale) {
    boolean isUntidy() {
        return stale.isUntidy(table.name());
    }

    void send(List<Row> rows, BiFunction<RowStatements, List<Row>, Runnable> encoder) {
        if (rows.isEmpty()) {
            return;
        }
        Runnable sending;
        try {
            sending = encoder.apply(statements, rows);
        } catch (UnfitValueException e) {
            Row culprit = rows.stream()
                    .filter(row -> isUnfit(row, encoder, e.column()))
                    .findFirst()
                    .orElseThrow();
            throw explain(e, table, keyOf(culprit));
        }
        boolean untidy = isUntidy();
        applier.send(() -> run(sending, untidy));
    }

    /** @param row words for it */
    static TailraceException explain(UnfitValueException unfit, Table table, String row) {
        String column = table.name() + "." + unfit.column();
        return new TailraceException(
                        "The target cannot hold " + column + " of " + row + ", which has " + unfit.getMessage()
                                + ". Add this to the sink, and start again: column-types += { column = \""
                                + column.replace("\\", "\\\\").replace("\"", "\\\"")
                                + "\", type = " + unfit.fittingType() + " }")
                .summarised("The target cannot hold a value.");
    }

    private void run(Runnable sending, boolean untidy) {
        try {
            sending.run();
        } catch (DuplicateKeyException e) {
            if (untidy) {
                throw new TailraceException("A unique index in the target refuses a row of " + table.name() + ". "
                        + e.getMessage() + " Drop that index, or make it not unique, and start again.");
            }
            stale.noteUntidy(table.name());
            throw new TransientException("A row of " + table.name()
                    + " met another in the target. It is written again, in a slower way that allows for that.");
        } catch (TransientException e) {
            throw e;
        } catch (TailraceException e) {
            throw new TailraceException("Cannot write " + table.name() + ". " + e.getMessage(), e);
        }
    }

    private boolean isUnfit(Row row, BiFunction<RowStatements, List<Row>, Runnable> encoder, String column) {
        try {
            requireNonNull(encoder.apply(statements, List.of(row)));
            return false;
        } catch (UnfitValueException e) {
            return e.column().equals(column);
        }
    }

    private String keyOf(Row row) {
        return table.primaryKey().isEmpty()
                ? "a row"
                : table.primaryKey().stream()
                        .map(column -> column.name() + " = "
                                + MySqlLiterals.of(row, column).replaceFirst("^_utf8mb4 ", ""))
                        .collect(joining(", ", "the row with ", ""));
    }
}
