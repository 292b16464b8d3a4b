package dev.tailrace.source.core.history;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Subject;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A schema that is exact at one boundary of the log.
 *
 * @param readFrom where the log ended before the catalogue was asked
 */
record PinnedSchema(Schema schema, FilePosition position, FilePosition readFrom) {
    private static final int UNHELD_READINGS = 3;
    private static final int MAX_READINGS = 20;

    /**
     * Reads the catalogue, without locks, and notes the end of the log before and after. What no statement in between
     * is about was the same at both ends. The rest is read again, in a window that is now much shorter, while what is
     * already certain moves along with the log. Only a table under unceasing DDL is in the end held still.
     *
     * @param wanted null for everything
     */
    static PinnedSchema take(Catalogue catalogue, @Nullable Set<Subject> wanted, DdlLog log) {
        PinnedSchema pinned = null;
        Set<Subject> unread = wanted;
        for (int reading = 1; ; reading++) {
            if (unread != null && reading > UNHELD_READINGS) {
                catalogue.hold(unread);
            }
            StatementPosition before = StatementPosition.at(catalogue.endOfLog());
            Schema read = catalogue.read(unread);
            FilePosition after = catalogue.endOfLog();
            catalogue.release();

            Collection<LoggedStatement> window =
                    log.between(before, StatementPosition.at(after)).values();
            Set<Subject> disturbed = new HashSet<>();
            window.forEach(logged -> disturbed.addAll(logged.statement().subjects()));
            disturbed.forEach(subject -> new Change.Unknown(subject, "it kept changing").apply(read, "the catalogue"));
            Schema schema = pinned == null ? read : new Timeline(pinned, log).at(before);
            if (pinned != null) {
                schema.adopt(read);
            }
            window.forEach(logged -> Timeline.unconfirmed(logged).applyTo(schema));

            pinned = new PinnedSchema(schema, after, pinned == null ? before.transaction() : pinned.readFrom);
            disturbed.removeIf(subject -> isCertain(subject, schema));
            if (disturbed.isEmpty() || reading == MAX_READINGS) {
                return pinned;
            }
            unread = disturbed;
        }
    }

    private static boolean isCertain(Subject subject, Schema schema) {
        TableName table = subject.tableName();
        return table == null ? schema.isSurelyAbsent(subject.database()) : !schema.lacksDefinition(table);
    }
}
