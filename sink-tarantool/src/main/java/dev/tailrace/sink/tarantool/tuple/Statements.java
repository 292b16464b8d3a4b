package dev.tailrace.sink.tarantool.tuple;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.StatementChange;
import java.util.regex.Pattern;

/** What DDL means for a mirror, which holds rows but no definitions. */
final class Statements {
    private static final String GAP = "(?:\\s|/\\*![0-9]*+|/\\*.*?\\*/|(?:--|#)[^\\n]*+)";
    private static final Pattern DISCARDS_ROWS = Pattern.compile(
            "~*+(?:DROP|CREATE~++OR~++REPLACE)~++(?:TABLES?|DATABASE|SCHEMA)\\b".replace("~", GAP),
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern MAY_CHANGE_ROWS = Pattern.compile(
            "~*+(?:RENAME|ALTER)\\b.*?\\b(?:TO|RENAME|PARTITION|TABLESPACE|MODIFY|CHANGE|CONVERT|IGNORE)\\b"
                    .replace("~", GAP),
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private Statements() {}

    static boolean discardsAllRows(StatementChange change) {
        return change.type() == ChangeType.TRUNCATE
                || (change.type() == ChangeType.DDL
                        && DISCARDS_ROWS.matcher(change.statement()).lookingAt());
    }

    /** Whether the table may now hold other rows or values than the log has shown. */
    static boolean mayChangeRowsUnseen(StatementChange change) {
        return change.type() == ChangeType.STATEMENT
                || (change.table() != null
                        && MAY_CHANGE_ROWS.matcher(change.statement()).lookingAt());
    }
}
