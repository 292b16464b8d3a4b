package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import dev.tailrace.domain.table.TableName;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The default format. What repeats from line to line, for a table or a transaction, is encoded once. */
final class TailraceEnvelope implements Envelope {
    private static final Fragment AFTER = new Fragment(",\"after\":");
    private static final Fragment TIMESTAMP = new Fragment(",\"timestamp\":");
    private static final Fragment LAST = new Fragment(",\"last\":true");
    private static final Fragment NOT_LAST = new Fragment(",\"last\":false");
    private static final Map<ChangeType, byte[]> OPENINGS = new EnumMap<>(ChangeType.class);

    static {
        for (ChangeType type : ChangeType.values()) {
            OPENINGS.put(type, ("{\"type\":\"" + type + "\",\"database\":").getBytes(UTF_8));
        }
    }

    private final JsonOutput out;
    private final RowWriter rows;
    private final Fragment ending;
    private final TableCache<byte[]> names = new TableCache<>() {
        @Override
        protected byte[] prepare(Table table) {
            return (JsonText.quote(table.name().database()) + ",\"table\":"
                            + JsonText.quote(table.name().table()) + ",\"before\":")
                    .getBytes(UTF_8);
        }
    };

    private @Nullable Transaction transaction;
    private long timestamp;
    private byte[] place = {};
    private int placeLength;
    private @Nullable String file;
    private Fragment fileFields = new Fragment("");

    TailraceEnvelope(JsonOutput out, RowWriter rows, @Nullable String source) {
        this.ending = Envelope.ending(source);
        this.out = out;
        this.rows = rows;
    }

    @Override
    public void write(ChangeEvent event) {
        if (event instanceof RowChange change) {
            writeRow(change);
        } else if (event instanceof SnapshotMarker marker) {
            writeMarker(marker);
        } else if (event instanceof StatementChange change) {
            writeStatement(change);
        } else {
            // Another format's transaction marker or heartbeat, in the dead-letter file.
            writeOpening(event);
            writePlace(event);
        }
        if (event.transaction().connectionId() != Transaction.NO_CONNECTION) {
            out.raw(",\"connectionId\":");
            out.number(event.transaction().connectionId());
        }
        out.raw(ending);
    }

    private void writeRow(RowChange change) {
        out.raw(openingOf(change));
        out.raw(names.get(change.definition()));
        rows.write(change.before());
        out.raw(AFTER);
        rows.write(change.after());
        writePlace(change);
        if (!change.definition().typed()) {
            out.raw(",\"untyped\":true");
        }
        if (!change.cascades().isEmpty()) {
            writeCascades(change.cascades());
        }
        if (change.originalSql() != null) {
            out.raw(",\"originalSql\":");
            out.string(change.originalSql());
        }
    }

    private void writeCascades(List<TableName> tables) {
        for (int i = 0; i < tables.size(); i++) {
            out.raw(i == 0 ? ",\"cascades\":[" : ",");
            out.string(tables.get(i).toString());
        }
        out.raw(']');
    }

    private static byte[] openingOf(ChangeEvent event) {
        return requireNonNull(OPENINGS.get(event.type()));
    }

    private void writeMarker(SnapshotMarker marker) {
        writeOpening(marker);
        if (marker.type() == ChangeType.SNAPSHOT_START) {
            DefinitionField.write(out, marker.definition());
        }
        writePlace(marker);
    }

    private void writeOpening(ChangeEvent event) {
        out.raw(openingOf(event));
        out.string(event.database());
        out.raw(",\"table\":");
        out.string(event.table());
    }

    private void writeStatement(StatementChange change) {
        writeOpening(change);
        StatementFields.write(out, change);
        writePlace(change);
    }

    @SuppressWarnings("ReferenceEquality") // A transaction's events share one instance.
    private void writePlace(ChangeEvent event) {
        if (event.transaction() != transaction || event.timestamp() != timestamp) {
            transaction = event.transaction();
            timestamp = event.timestamp();
            encodePlace(transaction);
        }
        out.raw(place, placeLength);
        out.number(event.index());
        out.raw(event.last() ? LAST : NOT_LAST);
    }

    private void encodePlace(Transaction next) {
        FilePosition position = next.position();
        if (!position.file().equals(file)) {
            file = position.file();
            fileFields = new Fragment(",\"position\":{\"file\":" + JsonText.quote(file) + ",\"offset\":");
        }
        // A GTID holds nothing that needs escaping.
        Fragment rest = new Fragment(
                next.gtid() == null ? "},\"gtid\":null,\"index\":" : "},\"gtid\":\"" + next.gtid() + "\",\"index\":");
        int room = TIMESTAMP.room() + fileFields.room() + rest.room() + 2 * JsonNumbers.ROOM;
        if (place.length < room) {
            place = new byte[room];
        }
        int at = JsonNumbers.writeLong(place, TIMESTAMP.copyTo(place, 0), timestamp);
        at = JsonNumbers.writeLong(place, fileFields.copyTo(place, at), position.offset());
        placeLength = rest.copyTo(place, at);
    }
}
