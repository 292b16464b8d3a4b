package dev.tailrace.source.core.history;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.TemporaryUse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * MariaDB logs the RENAME of a temporary table like any other, so one that could not have worked on the real tables is
 * taken for that. But tables are also made and dropped without logging, and then only the catalogue can tell.
 */
final class Renames {
    private Renames() {}

    /**
     * @param resolved the statement as the history reads it
     * @param catalogue gives the server's tables just after the statement
     */
    static LoggedStatement confirmed(
            LoggedStatement whole,
            LoggedStatement resolved,
            Schema history,
            Function<List<TableName>, Schema> catalogue) {
        Statement statement = whole.statement();
        if (!(statement.temporaryUse() instanceof TemporaryUse.Renaming)
                || resolved.statement().changes().equals(statement.changes())
                || whole.tables().stream().noneMatch(history::has)) {
            return resolved;
        }
        Map<TableName, Boolean> ifReal = existenceAfter(statement, history);
        Map<TableName, Boolean> otherwise = existenceAfter(resolved.statement(), history);
        if (ifReal.entrySet().stream()
                .allMatch(name ->
                        name.getValue().equals(otherwise.getOrDefault(name.getKey(), history.has(name.getKey()))))) {
            return resolved;
        }
        Schema servers = catalogue.apply(List.copyOf(ifReal.keySet()));
        boolean real = ifReal.entrySet().stream()
                .allMatch(name -> name.getValue()
                        ? servers.table(name.getKey()).definition() != null
                        : !servers.has(name.getKey()));
        return real
                ? new LoggedStatement(
                                whole.text(),
                                statement.about(statement.subjects(), statement.changes()),
                                whole.cause(),
                                whole.hasTwoReadings())
                        .resolvedIn(history)
                : resolved;
    }

    private static Map<TableName, Boolean> existenceAfter(Statement statement, Schema history) {
        Map<TableName, Boolean> exists = new HashMap<>();
        for (Change change : statement.changes()) {
            if (change instanceof Change.RenameTable rename) {
                exists.put(history.fold(rename.from()), false);
                exists.put(history.fold(rename.to()), true);
            }
        }
        return exists;
    }
}
