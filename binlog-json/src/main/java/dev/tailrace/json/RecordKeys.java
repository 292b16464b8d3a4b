package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The keys of a format in which the rows of a table with a primary key have one. So has a marker, because a compacted
 * topic refuses a record without. Its key is the same for each copy, so that such a topic keeps only the latest.
 *
 * @param markerField the member that follows the table's names in a marker's key
 */
record RecordKeys(JsonOutput out, Consumer<RowChange> rowKey, Function<SnapshotMarker, String> markerField)
        implements Envelope {
    @Override
    public boolean includes(ChangeEvent event) {
        return event instanceof RowChange change
                ? !change.definition().primaryKey().isEmpty()
                : event instanceof SnapshotMarker;
    }

    @Override
    public void write(ChangeEvent event) {
        if (event instanceof SnapshotMarker marker) {
            out.raw(("{" + MaxwellEnvelope.names(marker.definition()) + "," + markerField.apply(marker) + "}")
                    .getBytes(UTF_8));
        } else {
            rowKey.accept((RowChange) event);
        }
    }
}
