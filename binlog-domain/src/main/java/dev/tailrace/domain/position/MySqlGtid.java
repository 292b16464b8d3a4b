package dev.tailrace.domain.position;

import static java.util.Objects.requireNonNull;

import java.util.UUID;

/**
 * A MySQL GTID: {@code uuid:number}, or {@code uuid:tag:number} since 8.3.
 *
 * @param tag in lower case; empty for an untagged GTID
 * @param number from 1 to {@link #MAX_NUMBER}
 */
public record MySqlGtid(UUID uuid, String tag, long number) implements Gtid {
    /** The largest number that the server accepts. */
    public static final long MAX_NUMBER = Long.MAX_VALUE - 1;

    public MySqlGtid {
        requireNonNull(uuid, "uuid");
        if (!TaggedUuid.isTag(tag)) {
            throw new IllegalArgumentException(
                    "Bad GTID tag '" + tag + "': expected, in lower case, " + TaggedUuid.TAG_FORM);
        }
        if (number < 1 || number > MAX_NUMBER) {
            throw new IllegalArgumentException(
                    "A MySQL GTID's number runs from 1 to " + MAX_NUMBER + ", but it is " + number);
        }
    }

    /**
     * Reads one GTID, in either letter case.
     *
     * @throws IllegalArgumentException naming the bad part and the form expected
     */
    public static MySqlGtid parse(String text) {
        return GtidText.mySqlGtid(text);
    }

    @Override
    public String toString() {
        return tag.isEmpty() ? uuid + ":" + number : uuid + ":" + tag + ":" + number;
    }
}
