package dev.tailrace.launcher.stats;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.Share;
import dev.tailrace.domain.usage.UsageReader.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds groups up by table, by kind of event and by time, in memory that does not grow with the log. */
public final class Statistics {
    static final int MAX_TABLES = 100_000;

    final Tally total = new Tally();
    final Tally ofNoTable = new Tally();
    final Tally ofFurtherTables = new Tally();
    final Timeline timeline = new Timeline();
    final Ranking largest;
    final Ranking longest;
    final int top;
    final List<String> notes = new ArrayList<>();
    long transactions;
    long bytesRead;

    /** In seconds since 1970; 0 until a time is known. */
    long first;

    long last;

    private final Map<TableName, Tally> tables = new HashMap<>();
    private final Map<String, Tally> events = new HashMap<>();

    /** @param top how many tables and transactions to show */
    public Statistics(int top) {
        this.top = top;
        largest = new Ranking(top, Ranking.Entry::bytes);
        longest = new Ranking(top, Ranking.Entry::seconds);
    }

    public void add(GroupUsage group) {
        long time = group.transaction().commitTime();
        Tally step = time == 0 ? new Tally() : timeline.at(time);
        if (time != 0) {
            first = first == 0 ? time : Math.min(first, time);
            last = Math.max(last, time);
        }
        for (Share share : group.shares()) {
            Operation operation = Operation.of(share.purpose().operation());
            total.add(operation, share);
            step.add(operation, share);
            tallyOf(share.purpose().table()).add(operation, share);
            events.computeIfAbsent(share.purpose().event(), any -> new Tally()).add(operation, share);
        }
        if (group.kind() != GroupUsage.Kind.BETWEEN) {
            transactions++;
            largest.offer(group, group.bytes());
            longest.offer(group, group.seconds());
        }
    }

    /** @param bytes all that were read, chosen or not */
    public void end(long bytes, List<Note> remarks) {
        bytesRead = bytes;
        remarks.forEach(note -> notes.add(note.text()));
        if (ofFurtherTables.bytes() > 0) {
            notes.add("Only the first " + Figures.count(MAX_TABLES)
                    + " tables are told apart. Choose some with --include.");
        }
    }

    public List<String> notes() {
        return notes;
    }

    /** The largest first. */
    List<Map.Entry<TableName, Tally>> tables() {
        return largestFirst(tables);
    }

    List<Map.Entry<String, Tally>> events() {
        return largestFirst(events);
    }

    private Tally tallyOf(@Nullable TableName table) {
        if (table == null) {
            return ofNoTable;
        }
        return tables.size() < MAX_TABLES
                ? tables.computeIfAbsent(table, any -> new Tally())
                : tables.getOrDefault(table, ofFurtherTables);
    }

    private static <K> List<Map.Entry<K, Tally>> largestFirst(Map<K, Tally> tallies) {
        List<Map.Entry<K, Tally>> sorted = new ArrayList<>(tallies.entrySet());
        sorted.sort(Comparator.<Map.Entry<K, Tally>>comparingLong(
                        entry -> -entry.getValue().bytes())
                .thenComparing(entry -> entry.getKey().toString()));
        return sorted;
    }
}
