package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one SELECT, held while the stream catches up with the moment at which they were read. */
final class Chunk implements BinaryRows, CopyEvents.Rows {
    /** What a row keeps alive besides its bytes. */
    static final int ROW_OVERHEAD = 96;

    private static final long MAX_BYTES = 8 << 20;

    final Paging paging;

    /** The keys that were asked for, and have not been taken by another row since; null for a page or a range. */
    final @Nullable Set<RowKey> asked;

    /** Whether it is a range, whose rows come in any order and may outnumber the limit. */
    final boolean unordered;

    /** Where it ends at the latest; null if that is the end of the table. */
    private final @Nullable RowKey boundary;

    private final int limit;
    private final List<byte[]> selected = new ArrayList<>();
    private long bytes;
    private boolean cutShort;
    private @Nullable RowLayout layout;

    // Made only once the table changes.
    private @Nullable Map<RowKey, Integer> places;
    private final Map<Integer, @Nullable Row> overtaken = new HashMap<>();
    private final Set<RowKey> askedAndChanged = new HashSet<>();
    private long patchBytes;
    private boolean spoilt;

    private Chunk(Paging paging, @Nullable Set<RowKey> asked, boolean unordered, @Nullable RowKey boundary, int limit) {
        this.paging = paging;
        this.asked = asked;
        this.unordered = unordered;
        this.boundary = boundary;
        this.limit = limit;
    }

    static Chunk page(Paging paging, @Nullable RowKey boundary, int limit) {
        return new Chunk(paging, null, false, boundary, limit);
    }

    static Chunk range(Paging paging, @Nullable RowKey boundary, int limit) {
        return new Chunk(paging, null, true, boundary, limit);
    }

    static Chunk movedRows(Paging paging, Set<RowKey> asked) {
        return new Chunk(paging, asked, false, null, asked.size());
    }

    @Override
    public void onColumns(int[] types) {
        layout = RowLayout.of(paging.table(), paging.unwanted(), types);
    }

    @Override
    public boolean onRow(byte[] row) {
        selected.add(row);
        bytes += row.length + ROW_OVERHEAD;
        cutShort = bytes > MAX_BYTES && (unordered ? limit > 1 : selected.size() < limit);
        // Only of a page is it known which rows are missing.
        spoilt = cutShort && (unordered || asked != null);
        return !cutShort;
    }

    /** Whether the server sent the types that the table's definition has. */
    boolean fitsDefinition() {
        return layout != null;
    }

    boolean endsTable() {
        return reachesBoundary() && boundary == null;
    }

    /** Whether a chunk follows it in the key's order. */
    boolean hasSuccessor() {
        return asked == null && !spoilt && !endsTable();
    }

    /** The cursor after it, given that it has a successor. */
    RowKey end() {
        return reachesBoundary() ? requireNonNull(boundary) : cursorAt(count() - 1);
    }

    private boolean reachesBoundary() {
        return !cutShort && asked == null && (unordered || selected.size() < limit);
    }

    /** How many such rows make a chunk of this size. */
    int nextLimit(long usualBytes) {
        int fitting = selected.isEmpty() ? limit : (int) (selected.size() * usualBytes / bytes);
        return Math.max(1, cutShort ? Math.min(fitting, limit / 2) : fitting);
    }

    long bytes() {
        return bytes;
    }

    /** Whether it must be read again. */
    boolean isSpoilt() {
        return spoilt;
    }

    void spoil() {
        spoilt = true;
    }

    /**
     * The stream has told the sink what became of the rows with these keys, which may be the same.
     *
     * @param unseen whether the sink lacks some of the row's columns, so that it has to be selected again
     */
    void move(RowKey from, RowKey to, boolean unseen) {
        drop(from);
        drop(to);
        if (unseen && asked != null) {
            asked.remove(to);
        }
    }

    private void drop(RowKey key) {
        Integer place = places().get(key);
        if (place != null) {
            overtaken.put(place, null);
        }
        if (asked != null && asked.contains(key)) {
            askedAndChanged.add(key);
        }
    }

    /** The keys that were asked for, less those of which the stream has since told the sink. */
    Stream<RowKey> askedAndUnchanged() {
        return asked == null ? Stream.empty() : asked.stream().filter(key -> !askedAndChanged.contains(key));
    }

    /** The stream has updated some columns of a row that the sink may not have. */
    void patch(RowKey key, Row image, Set<String> changed, int size) {
        Integer place = places().get(key);
        Row row = place == null ? null : row(place);
        if (place != null && row != null && !spoilt) {
            overtaken.put(place, PatchedRow.of(row, image, changed));
            patchBytes += size;
            spoilt = patchBytes > MAX_BYTES || image.table().omitsGeneratedColumns();
        }
    }

    private Map<RowKey, Integer> places() {
        if (places == null) {
            places = new HashMap<>();
            RowLayout keys = requireNonNull(layout).only(paging.key());
            List<String> names = paging.keyNames();
            try {
                for (int i = 0; i < selected.size(); i++) {
                    // Two stored keys can read the same, where a character set has codes without a meaning.
                    spoilt |= places.put(
                                    RowKey.of(
                                            paging.table(),
                                            names,
                                            keys.row(selected.get(i)).toMap()),
                                    i)
                            != null;
                }
            } catch (DecodeException e) {
                spoilt = true; // The rows were read after DDL that the stream has yet to reach.
            }
        }
        return places;
    }

    int count() {
        return selected.size();
    }

    @Override
    public @Nullable Row row(int place) {
        return overtaken.isEmpty() || !overtaken.containsKey(place)
                ? requireNonNull(layout).row(selected.get(place))
                : overtaken.get(place);
    }

    @Override
    public int size(int place) {
        return selected.get(place).length + ROW_OVERHEAD;
    }

    RowKey cursorAt(int place) {
        return paging.cursorAt(requireNonNull(layout), selected.get(place));
    }
}
