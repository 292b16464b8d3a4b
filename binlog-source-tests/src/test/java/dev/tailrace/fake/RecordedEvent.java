package dev.tailrace.fake;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MySqlGtid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * One event of a recorded file, checksum included. The product has no part in finding it, so that a fault there cannot
 * hide itself.
 *
 * @param gtid of the transaction that it belongs to, or null
 */
public record RecordedEvent(FilePosition start, byte[] bytes, Gtid gtid) {
    static final int TYPE_AT = 4;
    static final int SERVER_ID_AT = 5;
    static final int LENGTH_AT = 9;
    static final int END_AT = 13;
    static final int BODY_AT = 19;

    private static final int MYSQL_GTID = 33;
    private static final int MARIADB_GTID = 162;

    /** A rotation, and MariaDB's binlog checkpoint. */
    private static final Set<Integer> BETWEEN_TRANSACTIONS = Set.of(4, 161);

    static List<RecordedEvent> allIn(String file, byte[] content) {
        List<RecordedEvent> events = new ArrayList<>();
        Gtid gtid = null;
        for (int at = (int) FilePosition.FIRST_EVENT; at < content.length; ) {
            int end = at + fields(content).getInt(at + LENGTH_AT);
            byte[] bytes = Arrays.copyOfRange(content, at, end);
            gtid = gtidOf(bytes, gtid);
            events.add(new RecordedEvent(new FilePosition(file, at), bytes, gtid));
            at = end;
        }
        return events;
    }

    private static Gtid gtidOf(byte[] event, Gtid previous) {
        ByteBuffer fields = fields(event);
        int type = Byte.toUnsignedInt(event[TYPE_AT]);
        if (type == MARIADB_GTID) {
            return new MariaDbGtid(fields.getInt(BODY_AT + 8), fields.getInt(SERVER_ID_AT), fields.getLong(BODY_AT));
        }
        if (type == MYSQL_GTID) {
            ByteBuffer uuid = ByteBuffer.wrap(event, BODY_AT + 1, 16);
            return new MySqlGtid(new UUID(uuid.getLong(), uuid.getLong()), "", fields.getLong(BODY_AT + 17));
        }
        return BETWEEN_TRANSACTIONS.contains(type) ? null : previous;
    }

    static ByteBuffer fields(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public int type() {
        return Byte.toUnsignedInt(bytes[TYPE_AT]);
    }

    public FilePosition end() {
        return new FilePosition(start.file(), start.offset() + bytes.length);
    }

    public boolean isBefore(FilePosition position) {
        return start.compareTo(position) < 0;
    }
}
