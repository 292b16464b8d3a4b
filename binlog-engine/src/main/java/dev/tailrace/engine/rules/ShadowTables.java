package dev.tailrace.engine.rules;

import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Online schema changes fill a second table with a table's rows, and may leave the first behind under another name. */
final class ShadowTables {
    /** As gh-ost, pt-online-schema-change, Spirit and Large Hadron Migrator name them. */
    private static final Pattern NAME = Pattern.compile(
            "_(.+?)(?:_\\d{14})?_(?:gho|del|new|old)|_(.+)_old_\\d{8}_\\d{6}|lhmn_(.+)|lhma_[\\d_]{23}_(.+)");

    /** The tables in which gh-ost and Spirit note how far they have got, by the original's keys. */
    private static final Pattern NOTES = Pattern.compile("_(.+)_(?:ghc|ghk|chkpnt)");

    private ShadowTables() {}

    static @Nullable TableName subjectOfNotes(TableName table) {
        Matcher name = NOTES.matcher(table.table());
        return name.matches() ? new TableName(table.database(), name.group(1)) : null;
    }

    /** The tables of which this may be the shadow. One tool adds underscores until the name is free. */
    static List<TableName> originalsOf(TableName table) {
        Matcher name = NAME.matcher(table.table());
        List<TableName> originals = new ArrayList<>();
        for (int group = name.matches() ? name.groupCount() : 0; group > 0; group--) {
            for (String original = name.group(group);
                    original != null;
                    original = original.startsWith("_") ? original.substring(1) : null) {
                originals.add(new TableName(table.database(), original));
            }
        }
        return originals;
    }
}
