package dev.tailrace.engine.verify;

import dev.tailrace.domain.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the attempts so far have shown of one table. */
public final class TableReport {
    public enum Verdict {
        EQUAL,
        DIFFERENT,
        /** No difference is proved, but neither is there proof of none. */
        UNSETTLED,
        NOT_COMPARABLE
    }

    private final TableName name;

    // An attempt's TableComparison writes these.
    @Nullable
    ComparedColumns columns;

    @Nullable
    String obstacle;

    @Nullable
    Doubt doubt;

    boolean keyIsMasked;
    boolean tableMissing;
    List<String> missingColumns = List.of();
    long rows;
    Findings proved = new Findings();
    Findings suspected = new Findings();

    TableReport(TableName name) {
        this.name = name;
    }

    /** As the source has it. */
    public TableName name() {
        return name;
    }

    public Verdict verdict() {
        if (obstacle != null) {
            return Verdict.NOT_COMPARABLE;
        } else if (lacksStructure() || proved.count() > 0) {
            return Verdict.DIFFERENT;
        }
        return doubt == null ? Verdict.EQUAL : Verdict.UNSETTLED;
    }

    /** Why it cannot be compared, or why some or all of its rows are not settled; null if they are. */
    public @Nullable String reason() {
        return doubt == null ? obstacle : doubt.sentence;
    }

    /** Whether the mirror lacks the table or a column, for which a repair's rows would only stop the sink. */
    public boolean lacksStructure() {
        return tableMissing || !missingColumns.isEmpty();
    }

    public boolean isTableMissing() {
        return tableMissing;
    }

    public List<String> missingColumns() {
        return missingColumns;
    }

    /** How many the source's copy had. */
    public long rows() {
        return rows;
    }

    public Findings proved() {
        return proved;
    }

    /** The rows that were seen to differ, but may have done so rightly. */
    public Findings suspected() {
        return suspected;
    }
}
