package dev.tailrace.domain.position;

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

    @Override
    public String toString() {
        return domain + "-" + serverId + "-" + Long.toUnsignedString(sequence);
    }
}
