package dev.tailrace.engine.verify;

import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.sink.MirrorShape;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.rules.AppliedRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables of one attempt, and what has befallen them in the binlog, perhaps before they were first seen. */
final class Comparisons {
    private final MirrorReader reader;
    private final MirrorWatch.Standing before;
    private final AppliedRules rules;
    private final AppliedRules rulesAtCheckpoint;
    private final TableFilter chosen;
    private final boolean readAfterCopy;
    private final Map<TableName, TableReport> earlier;
    private final Findings.Allowance allowance = new Findings.Allowance();

    private final List<TableComparison> byNumber = new ArrayList<>();
    private final Map<TableName, TableComparison> byName = new HashMap<>();
    private final Map<TableName, TableReport> reports = new HashMap<>();
    private final Set<TableName> listed = new LinkedHashSet<>();

    private final Set<TableName> redefined = new HashSet<>();
    private final Set<String> redefinedDatabases = new HashSet<>();
    private boolean allRedefined;
    private final Set<TableName> cascaded = new HashSet<>();
    private final Set<TableName> inexact = new HashSet<>();

    // Rows come in runs that share a definition.
    private @Nullable Table lastDefinition;
    private @Nullable TableComparison last;

    /** @param earlier the reports of the tables that earlier attempts have left unsettled; empty in the first */
    Comparisons(
            MirroredSource mirrored,
            MirrorWatch.Standing before,
            TableFilter chosen,
            Map<TableName, TableReport> earlier) {
        reader = mirrored.reader();
        this.before = before;
        rules = new AppliedRules(mirrored.rules(), before.checkpoint());
        rulesAtCheckpoint = new AppliedRules(mirrored.rules(), before.checkpoint());
        this.chosen = chosen;
        this.earlier = earlier;
        readAfterCopy = !earlier.isEmpty();
        // The source lists only what the account may see, and the rest must not pass for equal.
        reader.tables().stream()
                .filter(mirrored.selection().tables()::admits)
                .filter(chosen::admits)
                .forEach(listed::add);
    }

    /** They move on with the stream. */
    AppliedRules rules() {
        return rules;
    }

    /** Null if rows under this definition are not compared. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    TableComparison of(Table definition) {
        if (definition != lastDefinition) {
            lastDefinition = definition;
            last = chosen.admits(definition.name()) ? find(definition) : null;
        }
        return last;
    }

    private @Nullable TableComparison find(Table definition) {
        TableReport report = reportOf(definition.name());
        TableComparison known = byName.get(definition.name());
        if (known != null && !known.table().columns().equals(definition.columns())) {
            redefined.add(definition.name());
            return null;
        } else if (known != null || report.obstacle != null) {
            return known;
        }
        if (rulesAtCheckpoint.outdateCopyOf(definition.name())) {
            return null; // The mirror may still hold what the rules now keep out, which must not be read.
        }
        MirrorShape shape = reader.shapeOf(definition);
        report.obstacle = shape.obstacle();
        if (report.obstacle != null) {
            return null;
        }
        TableComparison table = new TableComparison(
                byNumber.size(), report, new ComparedColumns(definition, shape), readAfterCopy, allowance);
        byNumber.add(table);
        byName.put(definition.name(), table);
        return table;
    }

    private TableReport reportOf(TableName table) {
        return reports.computeIfAbsent(table, name -> {
            TableReport report = earlier.getOrDefault(name, new TableReport(name));
            report.obstacle =
                    rules.keepWhole(name) ? null : "Its rules leave out some of its changes, or its first copy.";
            return report;
        });
    }

    void noteListed(List<TableName> tables) {
        listed.addAll(tables);
    }

    void note(AffectedTables statement) {
        allRedefined |= statement.anyTable();
        redefinedDatabases.addAll(statement.databases());
        redefined.addAll(statement.tables());
    }

    void noteCascades(Set<TableName> tables) {
        cascaded.addAll(tables);
    }

    void noteInexactCopy(TableName table) {
        inexact.add(table);
    }

    /** Both sides have been read. Returns the comparisons by their numbers, ready for the join. */
    List<TableComparison> beginReports(MirrorWatch.Standing after) {
        boolean still = before.progress().equals(after.progress())
                && before.progress().unfinished().isEmpty();
        byName.forEach((name, table) -> {
            if (isRedefined(name)) {
                table.makeVoid(Doubt.DDL);
            } else if (before.copies().containsKey(name) || after.copies().containsKey(name)) {
                table.makeVoid(Doubt.COPYING);
            } else if (!table.isCopied()) {
                table.makeVoid(Doubt.UNREADABLE);
            }
            if (cascaded.contains(name)) {
                table.noteCascades(!rules.keepSecrets());
            }
            if (inexact.contains(name)) {
                table.noteInexactCopy();
            }
            table.beginReport(still);
            reportOf(name).keyIsMasked = rules.masksAny(
                    name, table.table().primaryKey().stream().map(Column::name).toList());
        });
        for (TableReport report : reports()) {
            if (!byName.containsKey(report.name())) {
                report.doubt = report.obstacle == null ? whyUnread(report.name()) : null;
            }
        }
        return byNumber;
    }

    private Doubt whyUnread(TableName table) {
        if (rulesAtCheckpoint.outdateCopyOf(table)) {
            return Doubt.NEW_RULES;
        }
        return isRedefined(table) ? Doubt.DDL : Doubt.UNREADABLE;
    }

    private boolean isRedefined(TableName table) {
        return allRedefined || redefined.contains(table) || redefinedDatabases.contains(table.database());
    }

    /** Of the tables that the mirror had at its checkpoint, or the source when the copy began. */
    List<TableReport> reports() {
        return listed.stream().map(this::reportOf).toList();
    }
}
