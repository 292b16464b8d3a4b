package dev.tailrace.sink.proxysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MySqlGtid;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers GTIDs as runs of numbers, and spells them as update lines. A line names its id only when the id changes. */
final class Updates {
    private static final class Run {
        final long first;
        long last;

        Run(long number) {
            first = number;
            last = number;
        }
    }

    private final boolean ranges;

    /** By id: a UUID, or a MariaDB domain. */
    private final Map<Object, Deque<Run>> gathered = new LinkedHashMap<>();

    private @Nullable Object currentId;

    Updates(boolean ranges) {
        this.ranges = ranges;
    }

    /** Leaves out what a {@link StateLine} would. */
    void add(Gtid gtid) {
        if (gtid instanceof MySqlGtid mysql && mysql.tag().isEmpty()) {
            add(mysql.uuid(), mysql.number());
        } else if (gtid instanceof MariaDbGtid mariaDb && mariaDb.sequence() > 0) {
            add(mariaDb.domain(), mariaDb.sequence());
        }
    }

    private void add(Object id, long number) {
        Deque<Run> runs = gathered.computeIfAbsent(id, unused -> new ArrayDeque<>(1));
        Run run = runs.peekLast();
        if (run != null && run.last == number - 1) {
            run.last = number;
        } else {
            runs.add(new Run(number));
        }
    }

    /** Makes the next line name its id, for a client that has seen none. */
    void forgetCurrentId() {
        currentId = null;
    }

    /** The lines for all that was gathered, which is then forgotten. */
    byte[] drain() {
        StringBuilder lines = new StringBuilder();
        for (Map.Entry<Object, Deque<Run>> entry : gathered.entrySet()) {
            for (Run run : entry.getValue()) {
                spell(entry.getKey(), run, lines);
            }
        }
        gathered.clear();
        return lines.toString().getBytes(US_ASCII);
    }

    private void spell(Object id, Run run, StringBuilder lines) {
        if (ranges) {
            startLine("I3=", "I4=", id, lines).append(run.first);
            if (run.last != run.first) {
                lines.append('-').append(run.last);
            }
            lines.append('\n');
        } else {
            for (long step = 0; step <= run.last - run.first; step++) {
                startLine("I1=", "I2=", id, lines).append(run.first + step).append('\n');
            }
        }
    }

    private StringBuilder startLine(String withId, String withoutId, Object id, StringBuilder lines) {
        if (id.equals(currentId)) {
            return lines.append(withoutId);
        }
        currentId = id;
        return lines.append(withId).append(id.toString().replace("-", "")).append(':');
    }
}
