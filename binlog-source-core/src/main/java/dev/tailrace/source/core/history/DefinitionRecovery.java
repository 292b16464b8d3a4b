package dev.tailrace.source.core.history;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out from one server what its tables were at a moment of its log. */
final class DefinitionRecovery {
    private final ServerAccess access;
    private final TableFilter filter;
    private final NameRules naming;
    private final DdlLog log;

    DefinitionRecovery(ServerAccess access, TableFilter filter, NameRules naming, DdlLog log) {
        this.access = access;
        this.filter = filter;
        this.naming = naming;
        this.log = log;
    }

    Timeline ofEverything(Catalogue catalogue) {
        return new Timeline(PinnedSchema.take(catalogue, null, log), log);
    }

    /** Today's catalogue, for some tables and for those that they are later renamed to or swapped with. */
    Timeline of(List<TableName> tables, StatementPosition moment) {
        try (Server server = access.openAnotherConnection()) {
            Related related = new Related(tables);
            log.between(moment, StatementPosition.at(server.endOfLog()))
                    .values()
                    .forEach(related::follow);
            return new Timeline(PinnedSchema.take(new Catalogue(server, filter, naming), related.tables, log), log);
        }
    }

    /** The start of the oldest file, from where the log's own CREATE statements count. It takes the whole log. */
    Timeline ofOldestFile() {
        try (Server server = access.openAnotherConnection()) {
            FilePosition start = new FilePosition(server.logFiles().get(0).file(), FilePosition.FIRST_EVENT);
            Schema first = ofEverything(new Catalogue(server, filter, naming)).at(StatementPosition.at(start));
            return new Timeline(new PinnedSchema(first, start, start), log);
        }
    }

    /** Some tables, and all that a statement has since named together with one of them, in any case. */
    private static final class Related {
        final Set<Subject> tables = new HashSet<>();
        private final Map<String, Set<String>> byDatabase = new HashMap<>();

        Related(List<TableName> first) {
            first.forEach(this::add);
        }

        void follow(LoggedStatement later) {
            if (later.statement().subjects().stream().anyMatch(this::touches)) {
                later.tables().forEach(this::add);
            }
        }

        private boolean touches(Subject subject) {
            Set<String> names = byDatabase.get(Letters.loosely(subject.database()));
            return names != null && (subject.table() == null || names.contains(Letters.loosely(subject.table())));
        }

        private void add(TableName table) {
            tables.add(Subject.of(table));
            byDatabase
                    .computeIfAbsent(Letters.loosely(table.database()), any -> new HashSet<>())
                    .add(Letters.loosely(table.table()));
        }
    }
}
