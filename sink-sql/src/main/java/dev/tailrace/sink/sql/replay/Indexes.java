package dev.tailrace.sink.sql.replay;

import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.UniqueKey;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.Field;
import dev.tailrace.sink.sql.destination.Step;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.Names;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The secondary indexes that the mirror keeps on a table. None is unique: the source has seen to that, and rules can make
 * rows alike. An index's name is a hash of its definition, so the names in the target say which are there.
 */
record Indexes(Dialect dialect, TargetTable target, Table table) {
    private static final String PREFIX = "tailrace_ix_";

    /** MySQL allows 64, and the user may want some. */
    private static final int MOST_INDEXES = 48;

    /** Only those without which a delete or a cascade would scan the table. */
    Map<String, String> forChanges() {
        Map<String, String> indexes = new TreeMap<>();
        if (target.key().isEmpty()) {
            add(indexes, dialect.indexOnRows(target, table), target.fields());
        }
        Objects.requireNonNullElse(table.details().foreignKeys(), List.<ForeignKey>of())
                .forEach(key -> add(indexes, key.columns()));
        return indexes;
    }

    /** A table of the user's gets no more than it needs. */
    Map<String, String> all() {
        Map<String, String> indexes = forChanges();
        if (target.ours()) {
            table.details().indexes().forEach(index -> add(indexes, index.columns()));
            Objects.requireNonNullElse(table.details().uniqueKeys(), List.<UniqueKey>of())
                    .forEach(key -> add(indexes, key.columns()));
        }
        return indexes;
    }

    List<Step> dropOthers(List<String> existing, Map<String, String> wanted) {
        return existing.stream()
                .filter(name -> name.startsWith(PREFIX) && !wanted.containsKey(name))
                .map(name -> Step.changing(target.name(), dialect.dropIndex(target.name(), name)))
                .toList();
    }

    List<Step> createMissing(List<String> existing, Map<String, String> wanted) {
        return wanted.keySet().stream()
                .filter(name -> !existing.contains(name))
                .map(name -> Step.changing(
                        target.name(),
                        "CREATE INDEX " + dialect.quote(name) + " ON " + dialect.quote(target.name()) + " "
                                + wanted.get(name)))
                .toList();
    }

    private void add(Map<String, String> indexes, List<String> names) {
        List<Column> columns = names.stream()
                .map(table::column)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        if (!columns.isEmpty() && Collections.indexOfSubList(table.primaryKey(), columns) != 0) {
            add(indexes, dialect.indexOn(target, columns), target.fields(columns));
        }
    }

    private void add(Map<String, String> indexes, @Nullable String definition, List<Field> fields) {
        if (definition != null && indexes.size() < MOST_INDEXES) {
            String types = fields.stream().map(Field::type).collect(joining());
            indexes.put(PREFIX + Names.hash(target.id() + definition + types, 20), definition);
        }
    }
}
