package dev.tailrace.connect.record;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.TransactionMarker;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import dev.tailrace.json.TopicSpelling;
import dev.tailrace.json.debezium.DebeziumMessages;
import dev.tailrace.json.debezium.DebeziumOptions;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** Turns each event into the records that Debezium would give, each with its topic. For one thread. */
public final class Messages {
    /** For DDL, and for records without a key, which Kafka would scatter. Only one partition keeps an order. */
    private static final Integer FIRST_PARTITION = 0;

    private final StructBuilder structs;
    private final DebeziumMessages<Schema> debezium;
    private final String prefix;
    private final boolean tombstones;

    private final TableCache<String> topics = new TableCache<>() {
        @Override
        protected String prepare(Table table) {
            return topic(table.name().database(), table.name().table());
        }
    };

    /** @param avroFieldNames whether to change the names of columns that Avro would refuse */
    public Messages(DebeziumOptions options, boolean tombstones, boolean avroFieldNames) {
        this.structs = new StructBuilder(new Schemas(avroFieldNames));
        this.debezium = new DebeziumMessages<>(options, structs);
        this.prefix = options.serverName();
        this.tombstones = tombstones;
    }

    /** @throws DecodeException if a value cannot be decoded, or the log lacks it */
    public List<Message> of(ChangeEvent event) {
        try {
            return convert(event);
        } catch (DecodeException e) {
            // A request to skip the transaction must name it.
            throw e.at(event.transaction().id());
        }
    }

    private List<Message> convert(ChangeEvent event) {
        if (!debezium.includes(event)) {
            return List.of();
        }
        if (debezium.isSchemaChange(event)) {
            return List.of(new Message(prefix, FIRST_PARTITION, key(event), value(event), null));
        }
        if (event instanceof TransactionMarker) {
            return List.of(new Message(TopicSpelling.ofTransactions(prefix), null, key(event), value(event), null));
        }
        if (event instanceof Heartbeat) {
            return List.of(
                    new Message(TopicSpelling.ofHeartbeats(prefix), FIRST_PARTITION, key(event), value(event), null));
        }
        if (!(event instanceof RowChange change)) {
            String topic = topic(requireNonNull(event.database()), requireNonNull(event.table()));
            return List.of(new Message(topic, FIRST_PARTITION, null, value(event), null));
        }
        List<Message> messages = new ArrayList<>(3);
        if (change.changesKey()) {
            RowChange delete = change.asDelete();
            RowChange insert = change.asInsert();
            add(messages, delete, keyHeader("__debezium.newkey", insert));
            add(messages, insert, keyHeader("__debezium.oldkey", delete));
        } else {
            add(messages, change, null);
        }
        return messages;
    }

    private void add(List<Message> messages, RowChange change, @Nullable Headers headers) {
        String topic = topics.get(change.definition());
        Struct key = key(change);
        messages.add(new Message(topic, key == null ? FIRST_PARTITION : null, key, value(change), headers));
        if (tombstones && key != null && change.type() == ChangeType.DELETE) {
            messages.add(new Message(topic, null, key, null, headers == null ? null : headers.duplicate()));
        }
    }

    private Headers keyHeader(String name, RowChange otherHalf) {
        return new ConnectHeaders().addStruct(name, requireNonNull(key(otherHalf)));
    }

    private @Nullable Struct key(ChangeEvent event) {
        if (!debezium.hasKey(event)) {
            return null;
        }
        debezium.putKey(event);
        return structs.finished();
    }

    private Struct value(ChangeEvent event) {
        debezium.putValue(event);
        return structs.finished();
    }

    private String topic(String database, String table) {
        return prefix + "." + TopicSpelling.escape(database) + "." + TopicSpelling.escape(table);
    }
}
