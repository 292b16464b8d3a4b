package dev.tailrace.migration.debezium;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.source.Start;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The offset that Debezium stored with its last record.
 *
 * <p>Until a transaction has ended, {@code gtids} lacks it and {@code pos} lies at or near its start. The fields
 * {@code event} and {@code row} count what has been written of it. We deliver it whole, since they count events that a
 * sink of ours never sees.
 *
 * @param inFirstSnapshot whether Debezium would begin its first snapshot again
 * @param inRequestedSnapshot whether it was copying tables that a signal had asked for
 */
public record DebeziumOffset(Start position, boolean inFirstSnapshot, boolean inRequestedSnapshot) {

    /** The key under which Connect holds it, for a {@code topic.prefix}. */
    public static Map<String, String> partition(String prefix) {
        return Map.of("server", prefix);
    }

    /** @throws ConfigurationException if it is not the offset of a MySQL or MariaDB connector */
    public static DebeziumOffset of(Map<String, ?> fields) {
        String file = text(fields, "file");
        if (!text(fields, "pos").matches("\\d{1,18}") || file.isEmpty()) {
            throw new ConfigurationException(
                    "Debezium's offset has no binlog file and pos. Check that it is from a MySQL or MariaDB connector, or set start yourself.");
        }
        long pos = Math.max(Long.parseLong(text(fields, "pos")), FilePosition.FIRST_EVENT);
        // GTIDs also hold on another server, and Debezium itself goes by them.
        Start position = whole(text(fields, "gtids"))
                .<Start>map(gtids -> new Start.AfterGtids(gtids.toString()))
                .orElseGet(() -> new Start.Within(new FilePosition(file, pos)));
        String snapshot = Boolean.parseBoolean(text(fields, "snapshot_completed"))
                ? ""
                : text(fields, "snapshot").toLowerCase(Locale.ROOT);
        return new DebeziumOffset(
                position,
                snapshot.matches("true|initial"),
                snapshot.equals("blocking")
                        || !text(fields, "incremental_snapshot_collections").matches("|\\[]"));
    }

    /**
     * Debezium that began without GTIDs stores only those that it has seen, and for the very first of them counts a
     * transaction that it has not finished.
     */
    private static Optional<GtidPosition> whole(String text) {
        GtidPosition gtids;
        try {
            gtids = GtidPosition.parse(text);
        } catch (IllegalArgumentException e) {
            return Optional.empty(); // As when it lists two servers for one of MariaDB's domains.
        }
        if (gtids instanceof MySqlGtidSet set) {
            Set<String> origins = new HashSet<>();
            boolean fromFirst =
                    set.intervals().stream().allMatch(run -> !origins.add(run.uuid() + run.tag()) || run.first() == 1);
            return fromFirst && set.count().compareTo(BigInteger.ONE) > 0 ? Optional.of(set) : Optional.empty();
        }
        return Optional.of(gtids)
                .filter(any -> MariaDbPosition.from(gtids).gtids().stream().anyMatch(gtid -> gtid.sequence() != 1));
    }

    private static String text(Map<String, ?> fields, String key) {
        return Objects.toString(fields.get(key), "").strip();
    }
}
