package dev.tailrace.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.engine.condition.Condition;
import dev.tailrace.engine.condition.RowTest;
import dev.tailrace.engine.condition.Truth;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One shape of a table under its rules, prepared once for all its rows. For the reading thread. */
final class TableView {
    final Table source;
    final TableRules rules;
    /** Null if the sink sees the columns and the key as they are. */
    private final @Nullable MaskedColumns masked;

    private final List<RowTest> tests = new ArrayList<>();
    private final Set<ChangeType> delivered = EnumSet.noneOf(ChangeType.class);
    private final boolean skipsUnchanged;
    private final List<Column> chosenKey;
    /** Why no row may be delivered, each with its remedy. */
    private final List<String> faults = new ArrayList<>();

    TableView(Table source, TableRules rules, Rules all) {
        this.source = source;
        this.rules = rules;
        Stream.of(ChangeType.values()).filter(rules::delivers).forEach(delivered::add);
        skipsUnchanged = rules.any(rule -> rule.skipsUnchanged);
        List<Column> key = source.primaryKey();
        for (TableRules.Reached reached : rules.rules()) {
            reached.rule().masks.keySet().forEach(name -> requireTraced(name, reached));
            reached.rule().conditions.forEach(condition -> bind(condition, reached));
            key = reached.rule().key.isEmpty()
                    ? key
                    : find(reached.rule().key.stream().map(ColumnName::name).toList(), "key", reached);
        }
        boolean plain = key.equals(source.primaryKey())
                && source.columns().stream().allMatch(column -> maskOf(column).equals(Mask.NONE));
        chosenKey = key.equals(source.primaryKey()) ? List.of() : key;
        masked = plain ? null : new MaskedColumns(source, rules, key, all.hashKey());
        checkMasks(all.sinkNeedsKeys() ? key : List.of());
        requireDistinctNames();
    }

    /** A server may tell apart what a rule cannot, such as i and the dotless ı. */
    private void requireDistinctNames() {
        Map<String, String> byIdentity = new HashMap<>();
        for (Column column : source.columns()) {
            String twin = byIdentity.put(ColumnName.identity(column.name()), column.name());
            if (twin != null && rules.names(twin)) {
                faults.add("A rule cannot tell the columns " + twin + " and " + column.name() + " of " + source.name()
                        + " apart. Rename one of them, or exclude the table.");
            }
        }
    }

    private void requireTraced(ColumnName name, TableRules.Reached reached) {
        Trace trace = reached.trace();
        Whereabouts.State state = trace.of(name.name()).state();
        boolean expected = state == Whereabouts.State.PRESENT
                || (state == Whereabouts.State.UNSEEN
                        && trace.whole()
                        && (reached.rule().tables.isExact() || !source.typed()));
        if (expected && !name.optional() && trace.find(name.name(), source).isEmpty()) {
            faults.add(lacks(name.name(), reached)
                    + " protects. Nothing shows that it was dropped, so its values may be in another column."
                    + nearest(name.name()) + " Put that column in the rule; or, if there is none, write ?" + name
                    + " there.");
        }
    }

    private void bind(Condition condition, TableRules.Reached reached) {
        if (find(List.copyOf(condition.columns()), "where", reached).size()
                < condition.columns().size()) {
            return;
        }
        try {
            tests.add(condition.bind(name -> reached.trace().find(name, source).orElseThrow()));
        } catch (ConfigurationException e) {
            faults.add("The 'where' of the rule for " + reached.rule().tables.text() + " does not fit " + source.name()
                    + ". " + e.getMessage());
        }
    }

    private List<Column> find(List<String> names, String use, TableRules.Reached reached) {
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            Optional<Column> found = reached.trace().find(name, source);
            if (found.isEmpty()) {
                faults.add(lacks(name, reached) + " has in its '" + use + "'." + nearest(name)
                        + " Correct the rule, or exclude the table.");
            } else {
                columns.add(found.get());
            }
        }
        return columns;
    }

    private String lacks(String column, TableRules.Reached reached) {
        return source.name() + " has no column " + column + ", which the rule for "
                + reached.rule().tables.text();
    }

    private String nearest(String name) {
        return RuleCheck.nearestColumn(name, List.of(source));
    }

    private void checkMasks(List<Column> neededKey) {
        for (Column column : source.columns()) {
            Mask mask = maskOf(column);
            String name = source.name() + "." + column.name();
            if (mask.kind() == Mask.Kind.TRUNCATE && !MaskedColumns.canBeCut(column)) {
                faults.add(name + " is " + column.type().name()
                        + ", and only text and binary data can be truncated. Drop, hash or blank it.");
            } else if (!mask.keepsApart() && neededKey.contains(column)) {
                faults.add(name + " cannot be " + mask
                        + ", because it is part of the key, which this sink needs. Keep it, or hash it.");
            }
        }
    }

    List<String> faults() {
        return faults;
    }

    /** The table as the sink sees it. */
    Table table() {
        return masked == null ? source : masked.table;
    }

    Mask maskOf(Column stored) {
        return rules.maskOf(stored.name());
    }

    boolean delivers(ChangeType type) {
        return delivered.contains(type);
    }

    boolean filtersRows() {
        return !tests.isEmpty();
    }

    @Nullable
    Row mask(@Nullable Row row) {
        return row == null || masked == null ? row : new MaskedRow(row, masked);
    }

    /** @throws DecodeException if the image lacks a column on which that depends */
    boolean admits(Row row) {
        boolean undecided = false;
        for (int i = 0; i < tests.size(); i++) {
            Truth truth = tests.get(i).test(row);
            if (truth == Truth.FALSE || truth == Truth.NULL) {
                return false;
            }
            undecided |= truth == Truth.UNDECIDED;
        }
        if (undecided) {
            throw partialImage("a column that a rule's 'where' reads");
        }
        return true;
    }

    /** For a row that an update brings into the sink's view, and that the sink has therefore never seen. */
    Row requireWhole(Row row) {
        if (row.isWhole()) {
            return row;
        }
        for (Column column : table().columns()) {
            if (!requireNonNull(mask(row)).has(column) && !isOmitted(column)) {
                throw partialImage(column.name() + ", though the update makes the row pass a rule's 'where'");
            }
        }
        return row;
    }

    /** The server logs its own key in every image, but not the one that a rule chooses. */
    void requireKeyIn(Row before) {
        for (int i = 0; i < chosenKey.size(); i++) {
            if (!before.has(chosenKey.get(i))) {
                throw partialImage(chosenKey.get(i).name() + ", which is in a rule's 'key'");
            }
        }
    }

    private boolean isOmitted(Column column) {
        return source.omitsGeneratedColumns()
                && source.details().column(column.name()).source().isGenerated();
    }

    private DecodeException partialImage(String what) {
        return new DecodeException("The binlog's image of a row of " + source.name() + " lacks " + what
                + ". Set binlog_row_image = FULL on the server and in every session"
                + (source.omitsGeneratedColumns() ? ", and use no generated column in 'where'." : "."));
    }

    /** Whether a rule leaves out the update between two masked images. A column that only the later has may have changed. */
    boolean skips(Row before, Row after) {
        if (!skipsUnchanged) {
            return false;
        }
        for (Column column : table().columns()) {
            boolean mayDiffer =
                    after.has(column) ? !before.has(column) || before.differs(column, after) : isOmitted(column);
            if (mayDiffer
                    && (masked == null
                            || masked.masks[masked.stored.get(column.index()).index()].kind() != Mask.Kind.BLANK)) {
                return false;
            }
        }
        return true;
    }
}
