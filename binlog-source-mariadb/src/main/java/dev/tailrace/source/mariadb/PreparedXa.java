package dev.tailrace.source.mariadb;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.verification.FormatDescription;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.flavour.Obstacle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells the XA transactions that are merely prepared from those whose commit is logged and under way. {@link XaRecover}
 * lists both alike, so their last mention in the log decides.
 */
final class PreparedXa {
    static final Obstacle COMMIT_UNDER_WAY = new Obstacle(
            "The server has logged an XA COMMIT that XA RECOVER still lists.", "when it no longer does", true);

    /** Most XIDs leave the list within a few questions, which costs far less than a search. */
    private static final int QUESTIONS_BEFORE_SEARCH = 30;

    private static final int QUESTIONS_BETWEEN_SEARCHES = 100;

    private final Connection connection;
    private final LogView log;
    private final Set<String> merelyPrepared = new HashSet<>();
    private final Set<String> suspects = new HashSet<>();
    private int questions;

    PreparedXa(Connection connection, LogView log) {
        this.connection = connection;
        this.log = log;
    }

    void onTransaction(GtidEvent transaction) {
        String xid = transaction.xid();
        if (xid != null && transaction.completesXa()) {
            merelyPrepared.remove(xid);
        } else if (xid != null) {
            merelyPrepared.add(xid);
        }
    }

    /** Null once no XA commit that was logged before the first of a run of calls is under way. */
    @Nullable
    Obstacle obstacle() {
        Set<String> listed = XaRecover.listed(connection);
        if (suspects.isEmpty()) {
            suspects.addAll(listed);
            questions = 0;
        }
        suspects.retainAll(listed);
        suspects.removeAll(merelyPrepared);
        if (!suspects.isEmpty() && ++questions % QUESTIONS_BETWEEN_SEARCHES == QUESTIONS_BEFORE_SEARCH) {
            Set<String> completing = RunningThreads.noneCanBeCommitting(connection, 0) ? Set.of() : search();
            suspects.stream().filter(xid -> !completing.contains(xid)).forEach(merelyPrepared::add);
            suspects.retainAll(completing);
        }
        return suspects.isEmpty() ? null : COMMIT_UNDER_WAY;
    }

    /** The suspects whose last mention is not a prepare. No commit is under way from before the server's start. */
    private Set<String> search() {
        Map<String, GtidEvent> lastMentions = new HashMap<>();
        List<FilePosition> files = log.files();
        boolean sinceStart = true;
        for (int i = files.size() - 1; i >= 0 && sinceStart && lastMentions.size() < suspects.size(); i--) {
            Mentions file = new Mentions();
            log.read(new FilePosition(files.get(i).file(), FilePosition.FIRST_EVENT), files.get(i), file::note);
            file.last.forEach(lastMentions::putIfAbsent);
            sinceStart = !file.beginsAtStart;
        }
        lastMentions.values().removeIf(mention -> !mention.completesXa());
        return lastMentions.keySet();
    }

    /** What one file says of the suspects. */
    private final class Mentions {
        final Map<String, GtidEvent> last = new HashMap<>();
        boolean beginsAtStart;

        boolean note(Event event, FilePosition end) {
            if (event.type() == MariaDbEvents.GTID) {
                GtidEvent transaction = GtidEvent.parse(event, end);
                String xid = transaction.xid();
                if (xid != null && suspects.contains(xid)) {
                    last.put(xid, transaction);
                }
            } else if (event.type() == EventType.FORMAT_DESCRIPTION) {
                beginsAtStart = FormatDescription.beginsServersRun(event);
            }
            return true;
        }
    }
}
