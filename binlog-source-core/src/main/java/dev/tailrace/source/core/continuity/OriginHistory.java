package dev.tailrace.source.core.continuity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.source.core.flavour.GtidState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a sink has been through, origin by origin, which its position alone does not tell. An errant transaction is one
 * that a replica wrote itself, so that the other servers lack it.
 *
 * <p>The stored entry leaves out what the position shows, and so changes only when a domain's origin does.
 */
public final class OriginHistory {
    private static final String KEY = "origins";
    private static final String VERSION = "1";

    private HighestGtids read = new HighestGtids();

    /** The first number, of each such origin, that the next server need not have. */
    private HighestGtids optionalFrom = new HighestGtids();

    /** What the sink has not read and does not need: it predates the sink's start, or the operator has said so. */
    private HighestGtids excused = new HighestGtids();

    /** Where the trail begins on MariaDB. What is numbered before that is no concern of the sink's. */
    private MariaDbPosition start = MariaDbPosition.empty();

    private @Nullable Fingerprint fingerprint;
    private boolean begun;
    private boolean positionHasAll;
    private boolean lastWasOptional;
    private boolean originsChanged;
    private boolean fingerprintChanged;

    /** MariaDB's latest GTID in each domain, leaving optional ones aside. */
    private final Map<Long, MariaDbGtid> latest = new HashMap<>();

    public static OriginHistory in(Checkpoint checkpoint) {
        OriginHistory originHistory = new OriginHistory();
        originHistory.fingerprint = Fingerprint.in(checkpoint);
        if (checkpoint.keys().contains(KEY)) {
            String[] lines = new String(checkpoint.get(KEY), UTF_8).split("\n", -1);
            if (!lines[0].equals(VERSION)) {
                throw Checkpoint.unknownFormat(KEY);
            }
            originHistory.start = MariaDbPosition.parse(lines[1]);
            originHistory.read = HighestGtids.parse(lines[2]);
            originHistory.optionalFrom = HighestGtids.parse(lines[3]);
            originHistory.excused = HighestGtids.parse(lines[4]);
            originHistory.begun = true;
        }
        return originHistory;
    }

    /** A copy that stands at the position, for an attempt that may yet fail. */
    public OriginHistory at(GtidPosition position) {
        OriginHistory copy = new OriginHistory();
        copy.read = HighestGtids.of(read.gtids());
        copy.optionalFrom = HighestGtids.of(optionalFrom.gtids());
        copy.excused = HighestGtids.of(excused.gtids());
        copy.start = begun || !(position instanceof MariaDbPosition first) ? start : first;
        copy.fingerprint = fingerprint;
        copy.begun = begun;
        copy.standAt(position);
        // What was reported after the last position is void once the link has failed.
        copy.originsChanged = true;
        copy.fingerprintChanged = begun;
        return copy;
    }

    public void standAt(GtidPosition position) {
        read.raiseAll(HighestGtids.of(position).gtids());
        positionHasAll = position instanceof MySqlGtidSet;
        latest.clear();
        if (position instanceof MariaDbPosition mariaDb) {
            for (MariaDbGtid gtid : mariaDb.gtids()) {
                latest.put(gtid.domain(), gtid);
            }
        }
    }

    /** On the first connection, takes in what the position's own server knows of the time before it. */
    public void begin(GtidState server, boolean positionIsItsOwn) {
        if (!begun && positionIsItsOwn) {
            boolean atEnd = start.equals(server.executed());
            for (Gtid gtid : HighestGtids.of(server).gtids()) {
                if (gtid instanceof MariaDbGtid && !read.knowsOriginOf(gtid) && (atEnd || predatesStart(gtid))) {
                    read.raise(gtid);
                    optionalFrom.put(Origins.numbered(gtid, 1));
                }
            }
            // What an earlier source left in gtid_slave_pos, in a domain that neither the log nor the start has.
            for (Gtid gtid : server.applied()) {
                if (gtid instanceof MariaDbGtid left && !server.logsDomainOf(left) && startInDomainOf(left) == null) {
                    excuse(gtid);
                }
            }
        }
        begun = true;
    }

    /** The sink can do without this transaction, and the earlier ones of its origin. */
    public void excuse(Gtid gtid) {
        excused.raise(gtid);
    }

    /** What the position has of this origin, beyond the primary's marks, is errant, and was never delivered. */
    public void disown(Gtid errant, HighestGtids primary) {
        optionalFrom.put(Origins.numbered(errant, primary.numberOf(errant) + 1));
    }

    public boolean hasRead(Gtid gtid) {
        return read.covers(gtid);
    }

    /** Whether the sink misses nothing if it never gets the transaction. */
    public boolean accountsFor(Gtid gtid) {
        return read.covers(gtid) || excused.covers(gtid) || predatesStart(gtid);
    }

    public boolean excuses(Gtid gtid) {
        return excused.covers(gtid);
    }

    public boolean predatesStart(Gtid gtid) {
        MariaDbGtid first = startInDomainOf(gtid);
        return first != null && !Origins.exceeds(Origins.number(gtid), first.sequence());
    }

    private @Nullable MariaDbGtid startInDomainOf(Gtid gtid) {
        for (MariaDbGtid first : start.gtids()) {
            if (gtid instanceof MariaDbGtid other && other.domain() == first.domain()) {
                return first;
            }
        }
        return null;
    }

    public HighestGtids read() {
        return read;
    }

    /** Whether a server that has got no further than this with the origin may still carry the sink on. */
    boolean isOptionalAfter(Gtid origin, long number) {
        return optionalFrom.knowsOriginOf(origin) && !Origins.exceeds(optionalFrom.numberOf(origin) - 1, number);
    }

    /** The sink goes on with a server that has only so much of this origin. */
    void goBackTo(Gtid origin, HighestGtids server) {
        Gtid mark = server.markOf(origin);
        if (mark == null) {
            read.removeOriginOf(origin);
        } else {
            read.put(mark);
        }
        forgetFingerprintOf(origin);
    }

    /** The position takes in, unread, what one server alone has of this origin. */
    public void passOver(Gtid gtid) {
        makeOptional(gtid);
        forgetFingerprintOf(gtid);
    }

    private void makeOptional(Gtid gtid) {
        if (!optionalFrom.knowsOriginOf(gtid)) {
            optionalFrom.put(Origins.numbered(gtid, read.numberOf(gtid) + 1));
            originsChanged = true;
        }
    }

    private void forgetFingerprintOf(Gtid origin) {
        if (fingerprint != null && Origins.same(fingerprint.origin(), origin)) {
            fingerprint = null;
            fingerprintChanged = true;
        }
    }

    public boolean hasFingerprint() {
        return fingerprint != null;
    }

    @Nullable
    Fingerprint fingerprint() {
        return fingerprint;
    }

    /**
     * Notes a transaction that has been read.
     *
     * @param second when it was run, or 0 if other servers would not say the same
     * @param optional whether it is errant, and held nothing for the sink
     */
    void add(Gtid gtid, long second, Fingerprint.@Nullable ClusterXid xid, boolean optional) {
        if (optional) {
            makeOptional(gtid);
        } else {
            originsChanged |= optionalFrom.removeOriginOf(gtid);
        }
        originsChanged |= optional != lastWasOptional;
        lastWasOptional = optional;
        if (!optional && gtid instanceof MariaDbGtid mariaDb) {
            MariaDbGtid before = latest.put(mariaDb.domain(), mariaDb);
            if (before != null && before.serverId() != mariaDb.serverId()) {
                originsChanged = true;
                // A successor numbers on from its predecessor, and so vouches for it, even to a replica that was seeded
                // later. Nobody numbers on from an errant transaction.
                if (Origins.exceeds(mariaDb.sequence(), before.sequence())) {
                    optionalFrom.put(Origins.numbered(before, 1));
                }
            }
        }
        if (!read.covers(gtid)) {
            read.put(gtid);
            if (optional) {
                forgetFingerprintOf(gtid);
            } else {
                keepFingerprint(gtid, second, xid);
            }
        }
    }

    void keepFingerprint(Gtid gtid, long second, Fingerprint.@Nullable ClusterXid xid) {
        if (second == 0 && xid == null) {
            forgetFingerprintOf(gtid);
        } else if (fingerprint == null
                || (Origins.same(fingerprint.origin(), gtid)
                        ? second != fingerprint.second() || !Objects.equals(xid, fingerprint.xid())
                        : second > fingerprint.second())) {
            fingerprint = new Fingerprint(gtid, second, xid);
            fingerprintChanged = true;
        }
    }

    /** Adds what has changed since the last call. */
    void drainTo(List<CheckpointEntry> entries) {
        if (originsChanged) {
            // A MySQL position has all that was read.
            String marks = positionHasAll ? "" : read.toString();
            String text =
                    String.join("\n", VERSION, start.toString(), marks, optionalFrom.toString(), excused.toString());
            entries.add(new CheckpointEntry(KEY, text.getBytes(UTF_8)));
            originsChanged = false;
        }
        if (fingerprintChanged) {
            entries.add(fingerprint == null ? CheckpointEntry.removal(Fingerprint.KEY) : fingerprint.toEntry());
            fingerprintChanged = false;
        }
    }
}
