package dev.tailrace.source.core.history;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.verification.FormatDescription;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of a log in which a table keeps one id. Any ALTER gives it another, logged or not, so all these rows have
 * one definition. Flushing and a full table cache do so too, and a restart uses the same ids again.
 */
final class TableIdSpan {
    private static final int MAX_BYTES_KEPT = 4 << 20;

    private final ServerAccess access;
    private final TableName table;
    private final long id;
    private final FilePosition from;

    /** @param from a transaction that is part of the run */
    TableIdSpan(ServerAccess access, TableName table, long id, FilePosition from) {
        this.access = access;
        this.table = table;
        this.id = id;
        this.from = from;
    }

    /** Whether the table's last rows before that transaction were part of the run too, and so had its definition checked. */
    boolean wasChecked(FilePosition since) {
        List<FilePosition> fileEnds = access.second().logFiles();
        for (int i = fileEnds.size() - 1; i >= 0 && fileEnds.get(i).compareTo(since) > 0; i--) {
            FilePosition start = new FilePosition(fileEnds.get(i).file(), FilePosition.FIRST_EVENT);
            if (start.compareTo(from) < 0) {
                Walk walk = new Walk();
                walk.walk(
                        Collections.max(List.of(start, since)),
                        Collections.min(List.of(fileEnds.get(i), from)),
                        () -> false);
                Event map = walk.lastMap;
                if (map != null || walk.restarted) {
                    return map != null && TableMap.tableId(map) == id;
                }
            }
        }
        return false;
    }

    /** Whether this server wrote any of the run's rows after the alteration. It reads no further than it must. */
    boolean outlasts(AlterTime altered) {
        Rest rest = new Rest(altered);
        rest.walk(from, access.second().endOfLog(), () -> rest.outlastsAlter || !rest.isLast);
        return rest.outlastsAlter;
    }

    /** Reads on to the end of the log. */
    Rest rest(AlterTime altered) {
        Rest rest = new Rest(altered);
        rest.walk(from, access.second().endOfLog(), () -> false);
        return rest;
    }

    /** Picks the table's events out of a stretch of the log. */
    private class Walk implements GroupListener {
        @Nullable
        Event lastMap;

        boolean restarted;
        FilePosition transaction = from;

        private final Set<Long> ids = new HashSet<>();

        void walk(FilePosition start, FilePosition end, BooleanSupplier done) {
            try (Server server = access.openAnotherConnection()) {
                ServerLog log = server.logFrom(start, false);
                GroupSplitter splitter = new GroupSplitter(server.flavour().events(), this);
                while (!log.hasReached(end) && !done.getAsBoolean()) {
                    Event event = log.passNextTo(splitter);
                    restarted |=
                            event.type() == EventType.FORMAT_DESCRIPTION && FormatDescription.beginsServersRun(event);
                }
            }
        }

        @Override
        public void onBegin(Transaction begun) {
            transaction = begun.position();
            ids.clear();
        }

        @Override
        public void onEvent(Event event) {
            if (event.type() == EventType.TABLE_MAP
                    && TableMap.parse(event, access.second().dialect()).name().equals(table)) {
                lastMap = event.copy();
                ids.add(TableMap.tableId(event));
            } else if (EventType.holdsRows(event.type()) && ids.contains(TableMap.tableId(event))) {
                onRows(event);
            }
        }

        void onRows(Event rows) {}
    }

    /** The run from that transaction on. */
    final class Rest extends Walk {
        private final AlterTime altered;
        private final Deque<Event> untouched = new ArrayDeque<>();
        private final List<Event> all = new ArrayList<>();
        private long bytesUntouched;
        private long bytesInAll;
        private boolean outlastsAlter;
        private boolean isLast = true;
        private boolean precedesAlter;
        private boolean ownPrecedesAlter;
        private boolean endsAfterAlter;
        private FilePosition lastBeforeAlter = from;

        private Rest(AlterTime altered) {
            this.altered = altered;
        }

        @Override
        void onRows(Event rows) {
            isLast &= !restarted && TableMap.tableId(rows) == id;
            if (altered.follows(rows)) {
                lastBeforeAlter = transaction;
                precedesAlter |= isLast;
                ownPrecedesAlter |= isLast && rows.serverId() == altered.serverId();
            }
            if (rows.type() != EventType.WRITE_ROWS && rows.type() != EventType.WRITE_ROWS_V1) {
                untouched.clear();
                bytesUntouched = 0;
            }
            if (isLast) {
                outlastsAlter |= altered.precedes(rows);
                endsAfterAlter = altered.seemsToPrecede(rows);
                keep(rows.copy());
            }
        }

        private void keep(Event rows) {
            bytesInAll += rows.length();
            if (bytesInAll <= MAX_BYTES_KEPT) {
                all.add(rows);
            }
            untouched.add(rows);
            bytesUntouched += rows.length();
            while (bytesUntouched > MAX_BYTES_KEPT && untouched.size() > 1) {
                bytesUntouched -= untouched.remove().length();
            }
        }

        /** Whether the run has the table's latest rows, and they are stamped after the alteration. */
        boolean isCurrent() {
            return isLast && endsAfterAlter;
        }

        /** Whether this server began a statement of the run in a second before the alteration. */
        boolean precedesAlter() {
            return ownPrecedesAlter;
        }

        /** Whether no rows follow the run, and all of it is stamped with the second of the alteration. */
        boolean sharesSecondOfAlter() {
            return isLast
                    && altered.second().isPresent()
                    && !precedesAlter
                    && !all.isEmpty()
                    && bytesInAll <= MAX_BYTES_KEPT;
        }

        /** The run's events, if it {@linkplain #sharesSecondOfAlter is that short}. */
        List<Event> events() {
            return all;
        }

        /** Events of the run that no update or delete of the table follows, so that it should still hold their rows. */
        Collection<Event> untouchedEvents() {
            return untouched;
        }

        /** The table's last transaction, in this run or a later one, that was stamped before the alteration. */
        FilePosition lastBeforeAlter() {
            return lastBeforeAlter;
        }
    }
}
