package dev.tailrace.schema.alter;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.Index;
import dev.tailrace.schema.definition.Details;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's ordinary indexes after an alteration. A wrong guess at a name that the server chose leaves one too many. */
final class IndexList {
    /** No table has more, so any further ones were dropped unseen. */
    private static final int MAX_INDEXES = 128;

    private IndexList() {}

    static List<Index> alter(Details details, Alteration alteration, ColumnList columns) {
        NameRules names = alteration.names();
        List<Index> indexes = new ArrayList<>();
        for (Index index : details.indexes()) {
            String name = nameAfter(index.name(), alteration);
            List<String> parts = new ArrayList<>();
            for (String column : index.columns()) {
                String successor = columns.successorOf(column);
                if (successor != null) {
                    parts.add(successor);
                }
            }
            if (name != null && !parts.isEmpty()) {
                indexes.add(new Index(name, parts));
            }
        }
        for (Clause.AddIndex added : alteration.all(Clause.AddIndex.class)) {
            List<String> parts = new ArrayList<>();
            for (String column : added.columns()) {
                if (columns.has(column)) {
                    parts.add(columns.spelling(column));
                }
            }
            if (!parts.isEmpty() && !indexes.contains(new Index(added.name(), parts))) {
                indexes.add(new Index(freeName(added.name(), indexes, names), parts));
            }
        }
        return indexes.subList(Math.max(0, indexes.size() - MAX_INDEXES), indexes.size());
    }

    /** Null if it is dropped. */
    private static @Nullable String nameAfter(String name, Alteration alteration) {
        for (Clause clause : alteration.clauses()) {
            if (clause instanceof Clause.DropKey drop && alteration.names().sameColumn(drop.name(), name)) {
                return null;
            } else if (clause instanceof Clause.RenameKey rename
                    && alteration.names().sameColumn(rename.name(), name)) {
                return rename.newName();
            }
        }
        return name;
    }

    private static String freeName(String wanted, List<Index> taken, NameRules names) {
        Set<String> folded = new HashSet<>();
        for (Index index : taken) {
            folded.add(names.foldColumn(index.name()));
        }
        String name = wanted;
        for (int number = 2; folded.contains(names.foldColumn(name)); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }
}
