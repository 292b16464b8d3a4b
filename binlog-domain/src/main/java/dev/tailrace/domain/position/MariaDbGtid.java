package dev.tailrace.domain.position;

/**
 * A MariaDB GTID: {@code domain-server-sequence}.
 *
 * @param sequence unsigned
 */
public record MariaDbGtid(long domain, long serverId, long sequence) implements Gtid {
    @Override
    public String toString() {
        return domain + "-" + serverId + "-" + Long.toUnsignedString(sequence);
    }
}
