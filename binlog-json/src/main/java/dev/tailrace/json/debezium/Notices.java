package dev.tailrace.json.debezium;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.change.TransactionMarker;
import dev.tailrace.domain.table.TableName;
import java.util.Map;

/** The messages that report no change: a transaction's BEGIN and END, and heartbeats. */
final class Notices<S> {
    private static final String NAMESPACE = "io.debezium.connector.common.";
    private static final Shape COUNT =
            Shape.struct("event.collection", 1, Shape.STRING.as("data_collection"), Shape.INT64.as("event_count"));

    private final Target<S> target;
    private final String serverName;
    private final S transactionKey;
    private final S transactionValue;
    private final S heartbeatKey;
    private final S heartbeatValue;

    Notices(Target<S> target, String serverName) {
        this.target = target;
        this.serverName = serverName;
        transactionKey = prepare("TransactionMetadataKey", Shape.STRING.as("id"));
        transactionValue = prepare(
                "TransactionMetadataValue",
                Shape.STRING.as("status"),
                Shape.STRING.as("id"),
                Shape.INT64.orNull().as("event_count"),
                COUNT.orNull().array().orNull().as("data_collections"),
                Shape.INT64.as("ts_ms"));
        heartbeatKey = prepare("ServerNameKey", Shape.STRING.as("serverName"));
        heartbeatValue = prepare("Heartbeat", Shape.INT64.as("ts_ms"));
    }

    static String idOf(Transaction transaction) {
        return transaction.gtid() != null
                ? transaction.id()
                : "file=" + transaction.position().file() + ",pos="
                        + transaction.position().offset();
    }

    void putKey(ChangeEvent notice) {
        boolean heartbeat = notice instanceof Heartbeat;
        target.begin(heartbeat ? heartbeatKey : transactionKey);
        target.putText(0, heartbeat ? serverName : idOf(notice.transaction()));
        target.close();
    }

    void putValue(ChangeEvent notice) {
        if (notice instanceof Heartbeat heartbeat) {
            target.begin(heartbeatValue);
            target.putInteger(0, heartbeat.millis());
        } else {
            putMarker((TransactionMarker) notice);
        }
        target.close();
    }

    private void putMarker(TransactionMarker marker) {
        target.begin(transactionValue);
        target.putConstant(0, marker.type().name());
        target.putText(1, idOf(marker.transaction()));
        if (marker.type() == ChangeType.END) {
            putCounts(marker.counts());
        } else {
            target.putNull(2);
            target.putNull(3);
        }
        target.putInteger(4, marker.timestamp() * 1000);
    }

    private void putCounts(Map<TableName, Long> counts) {
        target.putInteger(2, counts.values().stream().mapToLong(Long::longValue).sum());
        target.open(3);
        int place = 0;
        for (Map.Entry<TableName, Long> count : counts.entrySet()) {
            target.open(place++);
            target.putText(0, count.getKey().database() + "." + count.getKey().table());
            target.putInteger(1, count.getValue());
            target.close();
        }
        target.close();
    }

    private S prepare(String name, Shape.Field... fields) {
        return target.prepare(Shape.struct(NAMESPACE + name, 1, fields));
    }
}
