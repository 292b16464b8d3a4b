package dev.tailrace.engine.rules;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Renaming;
import dev.tailrace.domain.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What has become of one column that a rule names. All names are {@linkplain ColumnName#identity identities}.
 *
 * @param column what it is called, or the rule's own name if it is not present or awaited
 * @param others columns that may hold such values too: they have borne the rule's name, or are generated from this one
 */
record Whereabouts(State state, String column, Set<String> others) {
    enum State {
        /** Nothing is known but the rule's name for it. */
        UNSEEN,
        /** The table has had it, and nothing has dropped it. */
        PRESENT,
        /** DDL that the reader has yet to reach adds it. */
        AWAITED,
        /** The rule's name stands for any column that takes it. */
        DROPPED
    }

    static Whereabouts unseen(String name) {
        return new Whereabouts(State.UNSEEN, name, Set.of());
    }

    Whereabouts at(State now, String called) {
        return new Whereabouts(now, ColumnName.identity(called), others);
    }

    Whereabouts beside(Stream<String> columns) {
        return new Whereabouts(
                state,
                column,
                columns.map(ColumnName::identity)
                        .filter(other -> !other.equals(column))
                        .collect(Collectors.toSet()));
    }

    /** The column itself, or else the one that has the rule's name. */
    Optional<Column> in(Table table, String name) {
        return table.column(column).or(() -> table.column(name));
    }

    /** The columns that a mask covers. */
    Set<String> masked(String name) {
        Set<String> masked = new HashSet<>(others);
        masked.add(column);
        masked.add(name);
        return masked;
    }

    /** Those that {@code keep}, {@code where} and {@code key} may mean. */
    Set<String> meant(String name) {
        return state == State.AWAITED ? Set.copyOf(List.of(column, name)) : Set.of(column);
    }

    /** After DDL. Where nothing says what became of the column, it stays present, so that its absence is noticed. */
    Whereabouts through(ColumnMoves moves, String name) {
        Optional<Column> had = state == State.AWAITED ? moves.before().column(column) : in(moves.before(), name);
        Whereabouts moved = this;
        if (had.isPresent()) {
            String now = moves.successorOf(had.get().name());
            moved = now == null ? at(State.DROPPED, name) : at(State.PRESENT, now);
        } else if (state == State.AWAITED && moves.leaves(column)) {
            moved = at(State.PRESENT, column);
        }
        Set<String> covered = masked(name).stream()
                .flatMap(each -> moves.before().column(each).stream())
                .map(each -> moves.successorOf(each.name()))
                .filter(Objects::nonNull)
                .map(ColumnName::identity)
                .collect(Collectors.toCollection(HashSet::new));
        covered.addAll(moves.newlyGeneratedFrom(moved.beside(covered.stream()).masked(name)));
        covered.remove(name);
        return moved.beside(covered.stream());
    }

    /** Before DDL that the reader has yet to reach. */
    Whereabouts before(Renaming ahead) {
        if (state == State.AWAITED) {
            return this;
        }
        for (Map.Entry<String, String> renamed : ahead.columns().entrySet()) {
            if (ColumnName.identity(renamed.getValue()).equals(column)) {
                return at(State.PRESENT, renamed.getKey());
            }
        }
        return ahead.added().stream().map(ColumnName::identity).anyMatch(column::equals)
                ? at(State.AWAITED, column)
                : this;
    }

    /** The name now means the other's column. A mask still covers this one. */
    Whereabouts givingWayTo(Whereabouts other) {
        return other.beside(Stream.of(others, other.others, Set.of(column)).flatMap(Set::stream));
    }
}
