package dev.tailrace.domain.source;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.settings.Times;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a sink without a checkpoint begins. */
public sealed interface Start {
    /** With the next transaction that commits. */
    record Latest() implements Start {}

    /** As {@link Latest}, with a copy of the tables' rows merged into the changes. */
    record Snapshot() implements Start {}

    /** With the oldest transaction that the server still has. */
    record Earliest() implements Start {}

    /** With every transaction that is not in this position. The text is in the server's own notation. */
    record AfterGtids(String gtids) implements Start {}

    /** With the transaction that starts at this offset. */
    record AtOffset(FilePosition position) implements Start {}

    /** With the transaction that holds this offset, or else the next. Other tools store such offsets. */
    record Within(FilePosition position) implements Start {}

    /** As another start, with a copy of the tables' rows merged into the changes. */
    record SnapshotFrom(Start from) implements Start {}

    /** With the first transaction committed at or after this time. */
    record AtTime(Instant time) implements Start {}

    /** What {@link #parse} reads, in words for a message. */
    String FORMS = "latest, earliest, snapshot, 'gtid GTIDS', 'position FILE:OFFSET', 'within FILE:OFFSET'"
            + " or 'time 2027-01-01T00:00:00Z'; snapshot can also come before another";

    /** @throws IllegalArgumentException naming the form expected */
    static Start parse(String text) {
        String[] words = text.strip().split("\\s+", 2);
        return of(words[0], words.length == 1 ? null : words[1]);
    }

    /**
     * As {@link #parse}, where the first word and the rest are already apart.
     *
     * @param value null for the kinds that have none
     */
    static Start of(String kind, @Nullable String value) {
        String word = kind.toLowerCase(Locale.ROOT);
        Start start = value == null
                ? switch (word) {
                    case "latest" -> new Latest();
                    case "earliest" -> new Earliest();
                    case "snapshot" -> new Snapshot();
                    default -> null;
                }
                : switch (word) {
                    case "gtid" -> new AfterGtids(GtidPosition.parse(value).toString());
                    case "position" -> new AtOffset(FilePosition.parse(value));
                    case "within" -> new Within(FilePosition.parse(value));
                    case "snapshot" -> parse(value).withSnapshot();
                    case "time" -> new AtTime(Times.parse(value));
                    default -> null;
                };
        if (start == null) {
            throw new IllegalArgumentException("A start is one of " + FORMS + ".");
        }
        return start;
    }

    default boolean takesSnapshot() {
        return this instanceof Snapshot || this instanceof SnapshotFrom;
    }

    default Start withSnapshot() {
        return takesSnapshot() ? this : this instanceof Latest ? new Snapshot() : new SnapshotFrom(this);
    }

    /** In one of the {@link #FORMS}. Checkpoints hold this text. */
    default String toText() {
        if (this instanceof AfterGtids after) {
            return "gtid " + after.gtids();
        } else if (this instanceof AtOffset at) {
            return "position " + at.position();
        } else if (this instanceof Within within) {
            return "within " + within.position();
        } else if (this instanceof SnapshotFrom snapshot) {
            return "snapshot " + snapshot.from().toText();
        } else if (this instanceof AtTime at) {
            return "time " + at.time();
        } else if (this instanceof Snapshot) {
            return "snapshot";
        }
        return this instanceof Earliest ? "earliest" : "latest";
    }
}
