package dev.tailrace.domain.position;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A set of MySQL GTIDs, such as the value of {@code gtid_executed}.
 *
 * <p>Arithmetic is fastest on sorted arrays, but {@link #with} runs once for each transaction and must not copy them.
 * So a set has two parts, which may overlap: a packed base, and a {@link RunTree} of what was added since. {@link
 * #contains} asks each part. Everything else packs the parts first, once, and the sets made from this one then start
 * from the result.
 */
public final class MySqlGtidSet implements GtidPosition {
    private static final MySqlGtidSet EMPTY = new MySqlGtidSet(PackedSet.EMPTY);

    private final PackedSet base;

    /** Null when the base is the whole set. */
    private final @Nullable RunTree added;

    /** Threads may race to fill this: they compute the same value, which holds its data in final fields. */
    private @Nullable PackedSet packed;

    /**
     * The transactions numbered {@code first} to {@code last}, both included; {@code tag} is empty if they have none.
     */
    public record Interval(UUID uuid, String tag, long first, long last) {}

    private MySqlGtidSet(PackedSet whole) {
        this(whole, null);
        packed = whole;
    }

    private MySqlGtidSet(PackedSet base, @Nullable RunTree added) {
        this.base = base;
        this.added = added;
    }

    public static MySqlGtidSet empty() {
        return EMPTY;
    }

    /**
     * Reads {@code uuid:1-5:8:tag:1-3,uuid:1}, in any order and letter case, with white space around any part.
     *
     * @throws IllegalArgumentException naming the bad part and the form expected
     */
    public static MySqlGtidSet parse(String text) {
        return new MySqlGtidSet(GtidText.mySqlSet(text));
    }

    /**
     * Narrows a position that is MySQL's, or empty.
     *
     * @throws IllegalArgumentException if it holds MariaDB GTIDs
     */
    public static MySqlGtidSet from(GtidPosition position) {
        if (position instanceof MySqlGtidSet set) {
            return set;
        }
        if (position.isEmpty()) {
            return EMPTY;
        }
        throw new IllegalArgumentException(GtidText.quote(position.toString())
                + " is a MariaDB position, but a MySQL GTID set (uuid:1-5) is needed");
    }

    /**
     * Reads the body of a Previous_gtids event or the set in COM_BINLOG_DUMP_GTID, in the plain or the tagged format.
     *
     * @throws DecodeException unless the bytes are exactly one set
     */
    public static MySqlGtidSet fromBinary(byte[] bytes, int offset, int length) {
        return new MySqlGtidSet(GtidSetEncoding.decode(ByteBuffer.wrap(bytes, offset, length)));
    }

    /** The inverse of {@link #fromBinary}. Only a set with tags takes the tagged format, which needs MySQL 8.3. */
    public byte[] toBinary() {
        return GtidSetEncoding.encode(packed());
    }

    /** This set and one more GTID. It shares its memory with this one. */
    public MySqlGtidSet with(MySqlGtid gtid) {
        PackedSet whole = packed;
        TaggedUuid origin = new TaggedUuid(gtid.uuid(), gtid.tag());
        return whole == null
                ? new MySqlGtidSet(base, RunTree.add(added, origin, gtid.number()))
                : new MySqlGtidSet(whole, RunTree.add(null, origin, gtid.number()));
    }

    public MySqlGtidSet union(MySqlGtidSet other) {
        return combine(other, SetOperation.UNION);
    }

    public MySqlGtidSet subtract(MySqlGtidSet other) {
        return combine(other, SetOperation.SUBTRACT);
    }

    public MySqlGtidSet intersect(MySqlGtidSet other) {
        return combine(other, SetOperation.INTERSECT);
    }

    @Override
    public boolean contains(Gtid gtid) {
        return gtid instanceof MySqlGtid mysql && (base.contains(mysql) || RunTree.contains(added, mysql));
    }

    @Override
    public boolean containsAll(GtidPosition other) {
        return other instanceof MySqlGtidSet set ? packed().containsAll(set.packed()) : other.isEmpty();
    }

    @Override
    public boolean isEmpty() {
        return added == null && base.size() == 0;
    }

    /** The number of GTIDs, which two UUIDs are enough to take past a {@code long}. */
    public BigInteger count() {
        PackedSet set = packed();
        BigInteger count = BigInteger.ZERO;
        for (int i = 0; i < set.size(); i++) {
            count = count.add(BigInteger.valueOf(Bounds.count(set.bounds(i))));
        }
        return count;
    }

    /** The longest intervals that make up the set, ordered by UUID, then tag (untagged first), then number. */
    public List<Interval> intervals() {
        PackedSet set = packed();
        List<Interval> intervals = new ArrayList<>();
        for (int i = 0; i < set.size(); i++) {
            TaggedUuid from = set.origin(i);
            long[] bounds = set.bounds(i);
            for (int j = 0; j < bounds.length; j += 2) {
                intervals.add(new Interval(from.uuid(), from.tag(), bounds[j], bounds[j + 1] - 1));
            }
        }
        return Collections.unmodifiableList(intervals);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MySqlGtidSet set && packed().equals(set.packed());
    }

    @Override
    public int hashCode() {
        return packed().hashCode();
    }

    @Override
    public String toString() {
        return GtidSetPrinter.print(packed());
    }

    private MySqlGtidSet combine(MySqlGtidSet other, SetOperation operation) {
        return new MySqlGtidSet(packed().combine(other.packed(), operation));
    }

    private PackedSet packed() {
        PackedSet whole = packed;
        if (whole == null) {
            PackedSet.Builder runs = new PackedSet.Builder();
            RunTree.addTo(runs, added);
            whole = base.combine(runs.build(), SetOperation.UNION);
            packed = whole;
        }
        return whole;
    }
}
