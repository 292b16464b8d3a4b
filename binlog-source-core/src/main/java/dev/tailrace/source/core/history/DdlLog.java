package dev.tailrace.source.core.history;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The statements that change a schema in a server's log. Each stretch is read when first needed, and only once. */
final class DdlLog {
    private final ServerAccess access;
    private final NavigableMap<StatementPosition, LoggedStatement> statements = new TreeMap<>();

    /** The same statements under each table and database that they are about, so that a migration costs no search. */
    private final Map<Subject, NavigableSet<StatementPosition>> bySubject = new HashMap<>();
    /** The stretches that have been read, from the start of each to its end. They do not overlap. */
    private final NavigableMap<FilePosition, FilePosition> read = new TreeMap<>();

    DdlLog(ServerAccess access) {
        this.access = access;
    }

    /** Takes all statements of a stretch from elsewhere, before any is read. The server need not have it. */
    void take(Map<StatementPosition, LoggedStatement> all, FilePosition from, FilePosition to) {
        all.forEach(this::add);
        read.put(from, to);
    }

    NavigableMap<StatementPosition, LoggedStatement> between(StatementPosition from, StatementPosition to) {
        if (from.compareTo(to) >= 0) {
            return Collections.emptyNavigableMap();
        }
        FilePosition end = to.transaction();
        // Reading goes on to the end of a group, so one byte of the last transaction brings all of it.
        cover(from.transaction(), to.statements() == 0 ? end : new FilePosition(end.file(), end.offset() + 1));
        return statements.subMap(from, true, to, false);
    }

    /** The statements between two moments that may be about the table, or about its database. */
    Map<StatementPosition, LoggedStatement> about(TableName table, StatementPosition from, StatementPosition to) {
        Map<StatementPosition, LoggedStatement> stretch = between(from, to);
        Map<StatementPosition, LoggedStatement> found = new HashMap<>();
        for (Subject subject : List.of(Subject.of(table), new Subject(table.database(), null))) {
            NavigableSet<StatementPosition> moments = bySubject.get(loosely(subject));
            if (moments != null && !stretch.isEmpty()) {
                moments.subSet(from, to).forEach(moment -> found.put(moment, stretch.get(moment)));
            }
        }
        return found;
    }

    /** Frees what the reader has passed. It is read again if it is needed after all. */
    void forgetBefore(FilePosition boundary) {
        Map<StatementPosition, LoggedStatement> passed = statements.headMap(StatementPosition.at(boundary));
        passed.forEach((moment, logged) -> subjectsOf(logged)
                .forEach(subject -> bySubject.computeIfPresent(
                        subject, (any, moments) -> moments.remove(moment) && moments.isEmpty() ? null : moments)));
        passed.clear();
        Map.Entry<FilePosition, FilePosition> last = read.lowerEntry(boundary);
        read.headMap(boundary).clear();
        if (last != null && last.getValue().compareTo(boundary) > 0) {
            read.put(boundary, last.getValue());
        }
    }

    private static List<Subject> subjectsOf(LoggedStatement logged) {
        return Stream.concat(
                        logged.statement().subjects().stream(),
                        logged.involved().stream().map(Subject::of))
                .map(DdlLog::loosely)
                .toList();
    }

    private static Subject loosely(Subject subject) {
        String table = subject.table();
        return new Subject(Letters.loosely(subject.database()), table == null ? null : Letters.loosely(table));
    }

    private void cover(FilePosition from, FilePosition to) {
        FilePosition next = from;
        while (next.compareTo(to) < 0) {
            Map.Entry<FilePosition, FilePosition> earlier = read.floorEntry(next);
            if (earlier != null && earlier.getValue().compareTo(next) > 0) {
                next = earlier.getValue();
            } else {
                FilePosition later = read.higherKey(next);
                read.put(next, scan(next, later != null && later.compareTo(to) < 0 ? later : to));
            }
        }
    }

    /** Says where the scan ended. */
    private FilePosition scan(FilePosition from, FilePosition to) {
        try (Server server = access.openAnotherConnection()) {
            ServerLog log = server.logFrom(from, false);
            GroupSplitter splitter =
                    new GroupSplitter(server.flavour().events(), new DdlCollector(log::writer, this::add));
            while (!log.hasReached(to) || !splitter.betweenGroups()) {
                log.passNextTo(splitter);
            }
            return log.position();
        }
    }

    private void add(StatementPosition moment, LoggedStatement logged) {
        statements.put(moment, logged);
        for (Subject subject : subjectsOf(logged)) {
            bySubject.computeIfAbsent(subject, any -> new TreeSet<>()).add(moment);
        }
    }
}
