package dev.tailrace.sink.sql.replay;

import dev.tailrace.sink.sql.destination.Catalogue;
import dev.tailrace.sink.sql.destination.ColumnEdits;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.Field;
import dev.tailrace.sink.sql.destination.TargetTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the edits that turn a table's columns into those that it is to have. */
final class ColumnPlan {
    private final TargetTable old;
    private final Dialect dialect;
    private final Map<String, String> actual;
    private final List<Field> dropped = new ArrayList<>();
    private final List<ColumnEdits.Change> changed = new ArrayList<>();
    private final List<ColumnEdits.Addition> added = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<ColumnEdits.Change> others = new ArrayList<>();
    private final List<Field> leftOver;

    /** @param actual the columns that the table has, also those that the mirror does not write; it is used up */
    ColumnPlan(TargetTable old, Dialect dialect, Map<String, String> actual) {
        this.old = old;
        this.dialect = dialect;
        this.actual = actual;
        leftOver = new ArrayList<>(old.fields());
    }

    /** The next column is one that the table has under this name of the source's. Returns false if it has none. */
    boolean keep(String oldSource, Field wanted, boolean keepsType, boolean inKey) {
        Field from = leftOver.stream()
                .filter(field -> field.source().equals(oldSource))
                .findFirst()
                .orElse(null);
        if (from == null) {
            return false;
        }
        Field to = keepsType ? wanted.withType(from.type()) : wanted;
        ColumnEdits.Change change = new ColumnEdits.Change(from, to);
        if (change.renames() || change.retypes() || inKey != old.keyFields().contains(from)) {
            changed.add(change);
        }
        leftOver.remove(from);
        fields.add(to);
        return true;
    }

    void add(Field field, @Nullable String fill) {
        added.add(new ColumnEdits.Addition(field, fill));
        fields.add(field);
    }

    List<Field> fields() {
        return fields;
    }

    /** @param stays whether a column that is no longer written stays in the table */
    ColumnEdits finish(Predicate<Field> stays) {
        old.fields().forEach(field -> actual.remove(field.name()));
        for (Field field : leftOver) {
            if (!stays.test(field)) {
                dropped.add(field);
            } else if (old.keyFields().contains(field)
                    && fields.stream().noneMatch(other -> other.name().equals(field.name()))) {
                changed.add(new ColumnEdits.Change(field, field));
            } else {
                actual.put(field.name(), field.type());
            }
        }
        for (Field field : fields) {
            String type = actual.get(field.name());
            if (type != null) {
                Field inTheWay = unwritten(field.name(), type);
                others.add(new ColumnEdits.Change(inTheWay, inTheWay.named(freeName(field.name(), actual))));
            }
        }
        changed.addAll(others);
        others.forEach(other -> actual.remove(other.from().name()));
        actual.forEach(
                (name, type) -> others.add(new ColumnEdits.Change(unwritten(name, type), unwritten(name, type))));
        return new ColumnEdits(dropped, changed, added);
    }

    /** After {@link #finish}: the columns that the mirror does not write, and that have values of their own. */
    List<ColumnEdits.Change> others() {
        return others.stream()
                .filter(other -> !other.from().type().startsWith(Catalogue.GENERATED))
                .toList();
    }

    private static Field unwritten(String name, String type) {
        return new Field("", "", "", name, type);
    }

    private String freeName(String name, Map<String, String> taken) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> dialect.fitName(name + "_dropped_" + number))
                .filter(candidate -> !taken.containsKey(candidate))
                .findFirst()
                .orElseThrow();
    }
}
