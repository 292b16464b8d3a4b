package dev.tailrace.sql.undo;

import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sql.mysql.MySqlNames;
import dev.tailrace.sql.script.ClientScript;
import dev.tailrace.sql.script.Literals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Does the work of foreign keys, which are switched off lest they cascade. Once all rows are back, no child may be
 * without its parent for any value that the script has taken from a parent or given to a child.
 */
final class OrphanChecks implements RowSpool.Reader {
    private static final int REMEMBERED = 10_000;

    /** @param columns the key's, in the logged rows of one of its two tables */
    private record End(Link link, boolean parent, List<Column> columns) {}

    private final ClientScript script;
    private final Map<Trail, List<End>> ends = new HashMap<>();
    private final Set<String> checked = new HashSet<>();

    OrphanChecks(UndoPlan plan, ClientScript script) {
        this.script = script;
        for (Trail trail : plan.transactional()) {
            for (Link link : plan.links()) {
                if (link.child().equals(trail.name())) {
                    add(
                            trail,
                            new End(
                                    link,
                                    false,
                                    trail.today().loggedAs(link.key().columns())));
                }
                if (link.key().parent().equals(trail.name())) {
                    add(
                            trail,
                            new End(
                                    link,
                                    true,
                                    trail.today().loggedAs(link.key().parentColumns())));
                }
            }
        }
    }

    private void add(Trail trail, End end) {
        if (!end.columns.isEmpty()) {
            ends.computeIfAbsent(trail, any -> new ArrayList<>()).add(end);
        }
    }

    boolean areNeeded() {
        return !ends.isEmpty();
    }

    @Override
    public void row(Trail table, Literals before, Literals after) {
        for (End end : ends.getOrDefault(table, List.of())) {
            Literals image = end.parent ? after : before;
            Literals other = end.parent ? before : after;
            if (image.count() > 0
                    && end.columns.stream()
                            .allMatch(column -> image.has(column.index()) && !image.isNull(column.index()))
                    && (other.count() == 0
                            || end.columns.stream().anyMatch(column -> !image.sameAs(other, column.index())))) {
                check(end, image);
            }
        }
    }

    private void check(End end, Literals image) {
        ForeignKey key = end.link.key();
        List<String> values =
                end.columns.stream().map(column -> image.text(column.index())).toList();
        String condition = exists(key.parent(), key.parentColumns(), values) + " OR NOT "
                + exists(end.link.child(), key.columns(), values);
        if (checked.size() == REMEMBERED) {
            checked.clear();
        }
        if (checked.add(condition)) {
            String shown = end.columns.stream()
                    .map(column -> RowLabel.show(image, column.index()))
                    .collect(joining(", "));
            Chain.check(
                    script,
                    condition,
                    end.link.child() + " would have rows without their parent " + shown + " in " + key.parent());
        }
    }

    /** With a lock, so that it sees what is committed now, and that stays so. */
    private static String exists(TableName table, List<String> columns, List<String> values) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> MySqlNames.quote(columns.get(i)) + " = " + values.get(i))
                .collect(joining(
                        " AND ",
                        "EXISTS (SELECT 1 FROM " + MySqlNames.quote(table) + " WHERE ",
                        " LOCK IN SHARE MODE)"));
    }
}
