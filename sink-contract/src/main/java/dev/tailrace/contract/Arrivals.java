package dev.tailrace.contract;

import dev.tailrace.domain.change.ChangeType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What reached a destination, for each id of {@link Items} in the order of arrival. */
public final class Arrivals {
    private static final String DELETED = "(deleted)";

    private final Map<Long, List<String>> history = new TreeMap<>();
    private final Set<Long> unwritten = new HashSet<>();

    /** An insert, a snapshot row, an update that keeps its id, or a row that a mirror holds now. */
    public void put(long id, String name) {
        unwritten.remove(id);
        history.computeIfAbsent(id, first -> new ArrayList<>()).add(name);
    }

    public void delete(long id) {
        put(id, DELETED);
    }

    /** An update that may have changed the id. */
    public void update(long oldId, long id, String name) {
        if (oldId != id) {
            delete(oldId);
        }
        put(id, name);
    }

    /** Any event, by the ids in its two images. A statement has neither, and is passed over. */
    public void change(@Nullable Number oldId, @Nullable Number id, String name) {
        if (id != null) {
            update(Objects.requireNonNullElse(oldId, id).longValue(), id.longValue(), name);
        } else if (oldId != null) {
            delete(oldId.longValue());
        }
    }

    /** A {@code SNAPSHOT_START}. A mirror, which reports only the rows that it holds, has no use for this. */
    public void copyStarts() {
        unwritten.addAll(rows().keySet());
    }

    /** A {@code SNAPSHOT_END}, which deletes the rows that nothing has written since the start. */
    public void copyEnds() {
        List.copyOf(unwritten).forEach(this::delete);
    }

    /** Any event by its type in the {@code tailrace} format. All but the markers are passed over. */
    public void marker(String type) {
        if (type.equals(ChangeType.SNAPSHOT_START.name())) {
            copyStarts();
        } else if (type.equals(ChangeType.SNAPSHOT_END.name())) {
            copyEnds();
        }
    }

    /** The names that each id has had, with {@code (deleted)} for a delete. */
    public Map<Long, List<String>> history() {
        return Collections.unmodifiableMap(history);
    }

    /** The table that results. */
    public Map<Long, String> rows() {
        Map<Long, String> rows = new TreeMap<>();
        history.forEach((id, names) -> rows.put(id, names.get(names.size() - 1)));
        rows.values().removeIf(DELETED::equals);
        return rows;
    }

    @Nullable
    String name(long id) {
        List<String> names = history.getOrDefault(id, List.of(DELETED));
        String last = names.get(names.size() - 1);
        return last.equals(DELETED) ? null : last;
    }
}
