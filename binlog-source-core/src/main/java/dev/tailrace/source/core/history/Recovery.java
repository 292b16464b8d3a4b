package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out from one server what its tables were at a moment of its log. */
final class Recovery {
    private final ServerAccess access;
    private final TableFilter filter;
    private final boolean foldsCase;
    private final DdlLog log;

    Recovery(ServerAccess access, TableFilter filter, boolean foldsCase) {
        this.access = access;
        this.filter = filter;
        this.foldsCase = foldsCase;
        this.log = new DdlLog(access);
    }

    Timeline ofEverything(Catalogue catalogue) {
        return new Timeline(PinnedSchema.take(catalogue, null, log), log);
    }

    /** Today's catalogue, for a table and for those that it is later renamed to or swapped with. */
    Timeline of(TableName table, Moment moment) {
        try (Server server = access.connectBeside()) {
            Set<Subject> related = new HashSet<>(Set.of(Subject.of(table)));
            for (LoggedStatement later :
                    log.between(moment, Moment.at(server.endOfLog())).values()) {
                List<Subject> subjects = later.statement().subjects();
                if (related.stream().anyMatch(subject -> later.isAbout(requireNonNull(subject.tableName())))) {
                    subjects.stream().filter(subject -> subject.table() != null).forEach(related::add);
                }
            }
            return new Timeline(PinnedSchema.take(new Catalogue(server, filter, foldsCase), related, log), log);
        }
    }

    /** The start of the oldest file, from where the log's own CREATE statements count. It takes the whole log. */
    Timeline ofOldestFile() {
        try (Server server = access.connectBeside()) {
            FilePosition start = new FilePosition(server.logFiles().get(0).file(), FilePosition.FIRST_EVENT);
            Schema first =
                    ofEverything(new Catalogue(server, filter, foldsCase)).at(Moment.at(start));
            return new Timeline(new PinnedSchema(first, start), log);
        }
    }
}
