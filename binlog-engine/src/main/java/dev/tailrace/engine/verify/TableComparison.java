package dev.tailrace.engine.verify;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.sink.MirrorShape;
import dev.tailrace.domain.table.Table;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One table in one attempt. It turns the source's changes and rows into sightings, notes whatever weakens the proof, and
 * writes the table's report. The attempt's thread makes every call but {@link #readMirror} and those of the join.
 */
final class TableComparison {
    private final int number;
    private final TableReport report;
    private final ComparedColumns columns;
    private final boolean readAfterCopy;
    private final Findings.Allowance allowance;
    private final SightingEncoder encoder;

    /** The only keys that earlier attempts have left to settle; null for all. */
    private final @Nullable Set<ByteBuffer> unsettled;

    private final @Nullable Sighting blank;
    private volatile MirrorReader.Coverage coverage = MirrorReader.Coverage.NO_TABLE;
    private volatile @Nullable Doubt voided;
    private boolean lostChange;
    private boolean cascaded;

    /** Null unless cascades can only have deleted rows, or changed these values. */
    private @Nullable BitSet slotsOfCascades;

    private boolean copying;
    private boolean copied;
    private boolean copyInexact;
    private boolean mirrorStill;
    private long rows;

    /** @param readAfterCopy whether the mirror is read only once it has passed the end of the source's copy */
    TableComparison(
            int number,
            TableReport report,
            ComparedColumns columns,
            boolean readAfterCopy,
            Findings.Allowance allowance) {
        this.number = number;
        this.report = report;
        this.columns = columns;
        this.readAfterCopy = readAfterCopy;
        this.allowance = allowance;
        encoder = new SightingEncoder(number, columns);
        Map<ByteBuffer, Difference.Kind> suspects = report.suspected.keys();
        boolean continues = columns.equals(report.columns) && suspects != null && !suspects.isEmpty();
        unsettled = continues ? requireNonNull(suspects).keySet() : null;
        columns.table().columns().forEach(encoder::visitNull);
        blank = encoder.take(Sighting.Kind.HELD, false);
    }

    Table table() {
        return columns.table();
    }

    /** On the thread that reads the mirror. */
    void readMirror(MirrorReader reader, SightingSpool spool, Runnable counter) {
        SightingEncoder own = new SightingEncoder(number, columns);
        coverage = reader.read(columns.table(), own, () -> {
            counter.run();
            keep(own.take(Sighting.Kind.HELD, false), spool);
        });
    }

    void startCopy() {
        // A copy that starts over shows its rows again, which only a key tells from further rows.
        if (copying && !copied && columns.isKeyless()) {
            makeVoid(Doubt.NO_EXACT_COPY);
        }
        copying = true;
    }

    void endCopy() {
        copying = false;
        copied = true;
    }

    boolean isCopied() {
        return copied;
    }

    void add(RowChange change, SightingSpool spool) {
        Row before = change.before();
        Row after = change.after();
        if (change.type() == ChangeType.SNAPSHOT) {
            if (!copied) {
                rows++;
                keep(encoder.of(requireNonNull(after), Sighting.Kind.COPIED, true), spool);
            }
            return;
        }
        Row result = after == null || before == null ? after : after.over(before);
        if (!columns.isKeyless()) {
            addKeyed(before, result, spool);
            return;
        }
        // Only where rules hide the source's key, by which the table is copied in chunks.
        copyInexact |= copying && !copied;
        note(before, Sighting.Kind.GONE, spool);
        note(result, Sighting.Kind.WRITTEN, spool);
    }

    private void addKeyed(@Nullable Row before, @Nullable Row after, SightingSpool spool) {
        Sighting old = note(before, Sighting.Kind.PATCHED, spool);
        Sighting patch = old == null || after == null ? null : encoder.of(after, Sighting.Kind.PATCHED, !copied);
        if (patch == null || !patch.equals(old)) {
            note(before, Sighting.Kind.GONE, spool);
            note(after, Sighting.Kind.GONE, spool);
            note(after, Sighting.Kind.WRITTEN, spool);
        } else if (columns.table().omitsGeneratedColumns()) {
            note(after, Sighting.Kind.WRITTEN, spool);
        } else {
            keep(patch, spool);
        }
    }

    private @Nullable Sighting note(@Nullable Row image, Sighting.Kind kind, SightingSpool spool) {
        Sighting sighting = image == null ? null : encoder.of(image, kind, !copied);
        if (image != null && sighting == null) {
            lostChange = true;
        }
        keep(sighting, spool);
        return sighting;
    }

    private void keep(@Nullable Sighting sighting, SightingSpool spool) {
        if (sighting != null && (unsettled == null || unsettled.contains(sighting.key()))) {
            spool.add(sighting);
        }
    }

    /** Nothing that this attempt shows of the table counts. Any thread may call it. */
    void makeVoid(Doubt doubt) {
        voided = doubt;
    }

    /** @param seenWhole whether the sink has all of the table's rows and columns */
    void noteCascades(boolean seenWhole) {
        cascaded = true;
        // Before the copy, a cascade can have deleted a row that then shows nowhere.
        slotsOfCascades = seenWhole && readAfterCopy ? columns.slotsOfCascades() : null;
    }

    void noteInexactCopy() {
        copyInexact = true;
    }

    /**
     * Both sides have been read, and the join comes next.
     *
     * @param still whether the mirror has stayed at its checkpoint
     */
    void beginReport(boolean still) {
        mirrorStill = still;
        if (voided == null && coverage.awaitsCopy()) {
            makeVoid(Doubt.COPYING);
        }
        report.doubt = voided;
        if (voided != null) {
            return;
        }
        report.columns = columns;
        report.rows = rows;
        report.tableMissing = !coverage.tableExists();
        report.missingColumns = coverage.missingColumns();
        report.suspected = new Findings();
        if (unsettled == null) {
            report.proved = new Findings();
        }
    }

    RowHistory newHistory() {
        return columns.isKeyless() ? new KeylessHistory(this) : new KeyedHistory(this);
    }

    /** @param doubt null if the row's own history proves the difference */
    synchronized void found(
            Sighting row, Difference.Kind kind, long count, List<Integer> slots, @Nullable Doubt doubt) {
        boolean hasKeys = coverage.missingColumns().stream()
                .noneMatch(name ->
                        columns.key().stream().anyMatch(column -> column.name().equals(name)));
        if (voided != null || !coverage.tableExists() || !hasKeys) {
            return;
        }
        Doubt any = doubtOf(kind, doubt);
        List<String> names =
                slots.stream().map(slot -> columns.values().get(slot).name()).toList();
        (any == null ? report.proved : report.suspected).add(row.key(), columns.key(), kind, count, names, allowance);
        report.doubt = any == null ? report.doubt : any;
    }

    private @Nullable Doubt doubtOf(Difference.Kind kind, @Nullable Doubt ofRow) {
        if (copyInexact) {
            return Doubt.NO_EXACT_COPY;
        } else if (cascaded && (slotsOfCascades == null || kind == Difference.Kind.MISSING || ofRow != null)) {
            return Doubt.CASCADES;
        }
        return lostChange ? Doubt.PARTIAL_IMAGES : ofRow;
    }

    boolean hasCascades() {
        return cascaded;
    }

    boolean mayHaveCascadedInto(int slot) {
        return slotsOfCascades != null && slotsOfCascades.get(slot);
    }

    boolean isReadAfterCopy() {
        return readAfterCopy;
    }

    boolean isReadExhaustively() {
        return coverage.exhaustive();
    }

    boolean isCopyInexact() {
        return copyInexact;
    }

    boolean isMirrorStill() {
        return mirrorStill;
    }

    boolean mayStandForNone(Sighting held) {
        return columns.shape().blankRows() != MirrorShape.BlankRows.ARE_ROWS && held.hasValuesOf(requireNonNull(blank));
    }

    boolean needsNoRow(Sighting row) {
        return columns.shape().blankRows() == MirrorShape.BlankRows.ARE_LIKE_NONE
                && row.hasValuesOf(requireNonNull(blank));
    }
}
