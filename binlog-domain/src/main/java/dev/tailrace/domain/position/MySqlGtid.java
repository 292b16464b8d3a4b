package dev.tailrace.domain.position;

import java.util.UUID;

/**
 * A MySQL GTID: {@code uuid:number}, or {@code uuid:tag:number} since 8.3.
 *
 * @param tag in lower case; empty for an untagged GTID
 */
public record MySqlGtid(UUID uuid, String tag, long number) implements Gtid {
    @Override
    public String toString() {
        return tag.isEmpty() ? uuid + ":" + number : uuid + ":" + tag + ":" + number;
    }
}
