package dev.tailrace.json.debezium;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.CopyPart;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a change came from: the {@code source} of every message. */
final class SourceBlock {
    /** The release whose messages these are held to. */
    private static final String VERSION = "3.7.1.Tailrace";

    private static final List<String> SNAPSHOT_STAGES = List.of(
            "true", "first", "first_in_data_collection", "last_in_data_collection", "last", "false", "incremental");

    private final Target<?> target;
    private final String serverName;
    private @Nullable Transaction transaction;
    private byte @Nullable [] gtid;

    SourceBlock(Target<?> target, String serverName) {
        this.target = target;
        this.serverName = serverName;
    }

    /** The start of the names of the schemas that belong to no table. */
    static String namespace(boolean mariaDb) {
        return "io.debezium.connector." + connector(mariaDb);
    }

    private static String connector(boolean mariaDb) {
        return mariaDb ? "mariadb" : "mysql";
    }

    static Shape shape(boolean mariaDb) {
        return Shape.struct(
                namespace(mariaDb) + ".Source",
                1,
                Shape.STRING.as("version"),
                Shape.STRING.as("connector"),
                Shape.STRING.as("name"),
                Shape.INT64.as("ts_ms"),
                ColumnShapes.oneOf(SNAPSHOT_STAGES)
                        .withDefault("false")
                        .orNull()
                        .as("snapshot"),
                Shape.STRING.as("db"),
                Shape.STRING.orNull().as("sequence"),
                Shape.INT64.orNull().as("ts_us"),
                Shape.INT64.orNull().as("ts_ns"),
                Shape.STRING.orNull().as("table"),
                Shape.INT64.as("server_id"),
                Shape.STRING.orNull().as("gtid"),
                Shape.STRING.as("file"),
                Shape.INT64.as("pos"),
                Shape.INT32.as("row"),
                Shape.INT64.orNull().as("thread"),
                Shape.STRING.orNull().as("query"));
    }

    void put(int field, ChangeEvent event) {
        Transaction source = event.transaction();
        RowChange row = event instanceof RowChange change ? change : null;
        String table = event.table();
        byte[] id = gtidOf(source);
        target.open(field);
        target.putConstant(0, VERSION);
        target.putConstant(1, connector(source.mariaDb()));
        target.putConstant(2, serverName);
        target.putInteger(3, event.timestamp() * 1000);
        target.putConstant(4, event.type() == ChangeType.SNAPSHOT ? stageOf(event) : "false");
        target.putConstant(5, Objects.requireNonNullElse(event.database(), ""));
        target.putNull(6);
        target.putInteger(7, event.timestamp() * 1_000_000);
        target.putInteger(8, event.timestamp() * 1_000_000_000);
        if (table == null) {
            target.putNull(9);
        } else {
            target.putConstant(9, table);
        }
        target.putInteger(10, source.serverId());
        if (id == null) {
            target.putNull(11);
        } else {
            target.putText(11, id, 0, id.length);
        }
        target.putConstant(12, source.position().file());
        target.putInteger(13, source.position().offset());
        target.putInteger(14, row == null ? 0 : row.ordinal() & Integer.MAX_VALUE);
        Fields.putInteger(
                target, 15, row != null && source.connectionId() != Transaction.NO_CONNECTION, source.connectionId());
        Fields.putText(target, 16, row == null ? null : row.originalSql());
        target.close();
    }

    private static String stageOf(ChangeEvent row) {
        CopyPart part = row.transaction().copyPart();
        if (part.last() && row.last()) {
            return part.endsSnapshot() ? "last" : "last_in_data_collection";
        }
        return part.first() && row.index() == 0 ? "first_in_data_collection" : "true";
    }

    @SuppressWarnings("ReferenceEquality") // A transaction's events share one instance.
    private byte @Nullable [] gtidOf(Transaction next) {
        if (next != transaction) {
            transaction = next;
            gtid = next.gtid() == null ? null : next.gtid().toString().getBytes(ISO_8859_1);
        }
        return gtid;
    }
}
