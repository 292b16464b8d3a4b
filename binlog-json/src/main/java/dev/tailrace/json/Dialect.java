package dev.tailrace.json;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.sink.Extras;

/** One format with its options. Immutable; the envelopes that it makes are for one thread. */
interface Dialect {
    Envelope values(JsonOutput out);

    /** It includes only the events that have a key. */
    Envelope keys(JsonOutput out);

    /** Whether a change of primary key is a delete and an insert on lines too, as it always is in records. */
    default boolean splitsKeyChanges() {
        return false;
    }

    /** Whether it has messages of its own for the start and the end of a table's copy. */
    default boolean hasSnapshotMarkers() {
        return true;
    }

    default Extras extras() {
        return Extras.NONE;
    }

    /** Whether a record without a value follows the delete of a keyed row. */
    default boolean tombstones() {
        return false;
    }

    /** Whether the event's record belongs among those of its table's rows. */
    default boolean isAboutRows(ChangeEvent event) {
        return !(event instanceof StatementChange);
    }
}
