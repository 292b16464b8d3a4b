package dev.tailrace.domain.position;

import org.jspecify.annotations.Nullable;

/**
 * A MariaDB GTID: {@code domain-server-sequence}.
 *
 * @param domain from 0 to 4294967295, as is {@code serverId}
 * @param sequence unsigned
 */
public record MariaDbGtid(long domain, long serverId, long sequence) implements Gtid {
    static final long MAX_ID = 0xFFFF_FFFFL;

    public MariaDbGtid {
        if ((domain | serverId) >>> Integer.SIZE != 0) {
            throw new IllegalArgumentException("A MariaDB GTID's domain and server id run from 0 to " + MAX_ID
                    + ", but they are " + domain + " and " + serverId);
        }
    }

    /**
     * Reads one GTID, such as {@code 0-1-42}.
     *
     * @throws IllegalArgumentException naming the bad part and the form expected
     */
    public static MariaDbGtid parse(String text) {
        return GtidText.mariaDbGtid(text);
    }

    // Written out because a record's own equals and hashCode are linked at their first call, which slows the start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MariaDbGtid gtid
                && sequence == gtid.sequence
                && domain == gtid.domain
                && serverId == gtid.serverId;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(31 * (31 * domain + serverId) + sequence);
    }

    @Override
    public String toString() {
        return domain + "-" + serverId + "-" + Long.toUnsignedString(sequence);
    }
}
