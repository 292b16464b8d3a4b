package dev.tailrace.source.core.history;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.StatementEffect;
import java.util.Set;

/** Hears of each committed statement, whichever tables it is about, once the history has taken it in. */
public interface StatementObserver {
    /**
     * @param before the tables that it defines, drops or renames and that may have existed before it
     * @param after those that may exist after it
     */
    void onStatement(StatementEffect effect, Set<TableName> before, Set<TableName> after);
}
