package dev.tailrace.launcher.stats;

import static dev.tailrace.launcher.stats.Figures.bytes;
import static dev.tailrace.launcher.stats.Figures.count;

import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One table of the report, which the terminal and the page both show.
 *
 * @param subject the heading of the lines' names
 */
record Section(String title, String subject, List<String> headings, List<Line> lines) {
    private static final int TERMINAL_STEPS = 24;

    /** @param bar null for none */
    record Line(String name, List<String> figures, @Nullable Tally bar) {}

    /** The bytes that fill a whole bar. */
    long scale() {
        return lines.stream()
                .mapToLong(line -> line.bar() == null ? 0 : line.bar().bytes())
                .max()
                .orElse(0);
    }

    static String summary(Statistics stats) {
        long bytes = stats.total.bytes();
        return "%s (%s bytes) in %s and %s%s.%s"
                .formatted(
                        bytes(bytes),
                        count(bytes),
                        some(stats.transactions, "transaction"),
                        some(stats.total.rows(), "row"),
                        stats.first == 0
                                ? ""
                                : ", from " + Figures.time(stats.first) + " to " + Figures.time(stats.last),
                        bytes == stats.bytesRead
                                ? ""
                                : " The flags choose %s of the %s read."
                                        .formatted(Figures.percent(bytes, stats.bytesRead), bytes(stats.bytesRead)));
    }

    /** All but the one over time. None is empty. */
    static List<Section> of(Statistics stats) {
        List<Section> sections = new ArrayList<>(List.of(
                tables(stats),
                operations(stats),
                events(stats),
                transactions("Largest transactions", stats.largest),
                transactions("Longest transactions", stats.longest)));
        sections.removeIf(section -> section.lines().isEmpty());
        return sections;
    }

    static Section overTime(Statistics stats) {
        Timeline timeline = stats.timeline.inAtMost(TERMINAL_STEPS);
        List<Line> lines = new ArrayList<>();
        timeline.steps().forEach((start, step) -> lines.add(line(Figures.time(start), step, stats, step.rows())));
        return new Section(titleOf(timeline), "From", List.of("Bytes", "Share", "Rows"), lines);
    }

    static String titleOf(Timeline timeline) {
        return "Over time, in steps of " + Figures.duration(timeline.width());
    }

    private static Section tables(Statistics stats) {
        List<Map.Entry<TableName, Tally>> tables = stats.tables();
        int shown = Math.min(stats.top, tables.size());
        List<Line> lines = new ArrayList<>();
        tables.subList(0, shown)
                .forEach(table -> lines.add(tableLine(table.getKey().toString(), table.getValue(), stats)));
        Tally rest = new Tally();
        rest.add(stats.ofFurtherTables);
        tables.subList(shown, tables.size()).forEach(table -> rest.add(table.getValue()));
        if (rest.bytes() > 0) {
            String more =
                    stats.ofFurtherTables.bytes() > 0 ? "other tables" : some(tables.size() - shown, "other table");
            lines.add(tableLine("(" + more + ")", rest, stats));
        }
        if (stats.ofNoTable.bytes() > 0) {
            lines.add(tableLine("(no table)", stats.ofNoTable, stats));
        }
        return new Section("By table", "Table", List.of("Bytes", "Share", "Inserted", "Updated", "Deleted"), lines);
    }

    private static Line tableLine(String name, Tally tally, Statistics stats) {
        return line(
                name,
                tally,
                stats,
                Operation.OF_ROWS.stream().mapToLong(tally::rows).toArray());
    }

    private static Section operations(Statistics stats) {
        List<Line> lines = new ArrayList<>();
        for (Operation operation : Operation.ALL) {
            if (stats.total.bytes(operation) > 0) {
                lines.add(line(operation.label(), stats.total.only(operation), stats, stats.total.rows(operation)));
            }
        }
        return new Section("By operation", "Operation", List.of("Bytes", "Share", "Rows"), lines);
    }

    private static Section events(Statistics stats) {
        List<Line> lines = new ArrayList<>();
        for (Map.Entry<String, Tally> kind : stats.events()) {
            Tally tally = kind.getValue();
            lines.add(line(kind.getKey(), tally, stats, tally.events(), tally.rows()));
        }
        return new Section("By kind of event", "Event", List.of("Bytes", "Share", "Events", "Rows"), lines);
    }

    private static Section transactions(String title, Ranking ranking) {
        List<Line> lines = new ArrayList<>();
        for (Ranking.Entry entry : ranking.entries()) {
            String tables = (entry.table() == null ? "" : " in " + entry.table())
                    + (entry.tables() > 1 ? " and " + (entry.tables() - 1) + " more" : "");
            lines.add(new Line(
                    entry.transaction().id() + tables,
                    List.of(
                            bytes(entry.bytes()),
                            count(entry.rows()),
                            Figures.duration(entry.seconds()),
                            Figures.time(entry.transaction().commitTime())),
                    null));
        }
        return new Section(title, "Transaction", List.of("Bytes", "Rows", "Took", "Time"), lines);
    }

    private static Line line(String name, Tally tally, Statistics stats, long... counts) {
        List<String> figures =
                new ArrayList<>(List.of(bytes(tally.bytes()), Figures.percent(tally.bytes(), stats.total.bytes())));
        for (long number : counts) {
            figures.add(count(number));
        }
        return new Line(name, figures, tally);
    }

    private static String some(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }
}
