package dev.tailrace.sink.kafka.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sink.kafka.topic.TopicNames;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** Makes records of the rows of one definition of the outbox table. */
final class OutboxColumns {
    private final Outbox outbox;
    private final List<Column> used = new ArrayList<>();
    private final @Nullable Column route;
    private final @Nullable Column key;
    private final Column payload;
    private final @Nullable Column timestamp;
    private final Map<String, Column> headers = new LinkedHashMap<>();

    OutboxColumns(Outbox outbox, Table table) {
        this.outbox = outbox;
        route = outbox.route
                .map(choice -> use(choice.in(table, OutboxColumns::hasText)))
                .orElse(null);
        key = outbox.key
                .map(choice -> use(choice.in(table, OutboxColumns::hasText)))
                .orElse(null);
        payload = use(outbox.payload.in(table, OutboxColumns::hasText));
        timestamp = outbox.timestamp
                .map(choice -> use(choice.in(table, OutboxColumns::isMoment)))
                .orElse(null);
        outbox.headers.forEach((name, choice) -> headers.put(name, use(choice.in(table, OutboxColumns::hasText))));
    }

    private static boolean hasText(TypeName type) {
        return !type.isSpatial() && type != TypeName.VECTOR;
    }

    private static boolean isMoment(TypeName type) {
        return type == TypeName.TIMESTAMP || type == TypeName.DATETIME || type == TypeName.BIGINT;
    }

    private Column use(Column column) {
        used.add(column);
        return column;
    }

    /** The first column of the record that an update has changed, or may have. Null if there is none. */
    @Nullable
    Column changed(Row before, Row after) {
        for (Column column : used) {
            // A partial image has a column after the update, and not before, if the statement set it.
            if (before.has(column) ? before.differs(column, after) : after.has(column)) {
                return column;
            }
        }
        return null;
    }

    /** @throws UnfitRowException if the row gives none */
    ProducerRecord<byte[], byte[]> record(Row row) {
        for (Column column : used) {
            if (!row.has(column)) {
                throw new UnfitRowException("The server has not logged its column " + column.name()
                        + ", as it does under binlog_row_image = FULL.");
            }
        }
        RecordHeaders recordHeaders = new RecordHeaders();
        headers.forEach((name, column) -> {
            Object value = row.get(column.name());
            // As Kafka Connect writes a binary header.
            recordHeaders.add(
                    name, value instanceof byte[] binary ? Base64.getEncoder().encode(binary) : bytes(value));
        });
        byte[] recordKey = key == null ? null : bytes(row.get(key.name()));
        return new ProducerRecord<>(
                topic(row),
                // Records without a key share a partition, which keeps them in order.
                recordKey == null ? Integer.valueOf(0) : null,
                timestamp == null ? null : millis(timestamp, row),
                recordKey,
                bytes(row.get(payload.name())),
                recordHeaders);
    }

    private String topic(Row row) {
        if (route == null) {
            return outbox.topicOf("").orElseThrow();
        }
        String name = route.name();
        byte[] value = bytes(row.get(name));
        if (value == null || value.length == 0) {
            throw new UnfitRowException("Its column " + name + ", which names the topic, is NULL or empty.");
        }
        return outbox.topicOf(new String(value, UTF_8))
                .orElseThrow(() -> new UnfitRowException("Its column " + name + " gives no usable topic. A name has "
                        + TopicNames.RULE + ", does not begin with __, and is not the state topic's."));
    }

    private static @Nullable Long millis(Column column, Row row) {
        Object value = row.get(column.name());
        if (value == null) {
            return null;
        }
        long millis = value instanceof Number number ? number.longValue() : millis((String) value);
        if (millis < 0) {
            throw new UnfitRowException("Its column " + column.name() + " holds no real time from 1970 on.");
        }
        return millis;
    }

    /** Negative for a date that no calendar has. */
    private static long millis(String spelled) {
        try {
            return LocalDateTime.parse(spelled.replace(' ', 'T').replace("Z", ""))
                    .toInstant(ZoneOffset.UTC)
                    .toEpochMilli();
        } catch (DateTimeException e) {
            return -1;
        }
    }

    private static byte @Nullable [] bytes(@Nullable Object value) {
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        }
        if (value instanceof List<?> labels) {
            return labels.stream().map(String::valueOf).collect(joining(",")).getBytes(UTF_8);
        }
        return (value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString()).getBytes(UTF_8);
    }
}
