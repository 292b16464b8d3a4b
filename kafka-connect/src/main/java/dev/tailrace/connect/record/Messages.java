package dev.tailrace.connect.record;

import static java.util.Objects.requireNonNull;

import dev.tailrace.connect.record.RecordOptions.Form;
import dev.tailrace.connect.record.RecordOptions.Output;
import dev.tailrace.connect.record.RecordOptions.PartialImages;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.TransactionMarker;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import dev.tailrace.json.TopicSpelling;
import dev.tailrace.json.debezium.DebeziumMessages;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** Turns each event into the records that Debezium would give, each with its topic. For one thread. */
public final class Messages {
    /** For DDL, and for records without a key, which Kafka would scatter. Only one partition keeps an order. */
    private static final Integer FIRST_PARTITION = 0;

    private final Encoder keys;
    private final Encoder values;

    /** Headers have a converter of their own, which is given structs. */
    private final Encoder headerKeys;

    private final DebeziumMessages<?> debezium;
    private final RecordOptions options;
    private final String prefix;

    private final TableCache<String> topics = new TableCache<>() {
        @Override
        protected String prepare(Table table) {
            return topic(table.name().database(), table.name().table());
        }
    };

    public Messages(RecordOptions options) {
        this.options = options;
        keys = new Encoder(options, options.keys());
        values = new Encoder(options, options.values());
        headerKeys = new Encoder(options, new Output(Form.STRUCT, options.keys().unfitValues()));
        debezium = values.debezium();
        prefix = options.debezium().serverName();
    }

    public Extras extras() {
        return options.debezium().extras();
    }

    /** Whether values need no converter's work. */
    public boolean hasReadyValues() {
        return options.values().form() != Form.STRUCT;
    }

    /** Whether the event's one record is about all rows of its table. Any thread may ask. */
    public boolean isTruncate(ChangeEvent event) {
        return event.type() == ChangeType.TRUNCATE && options.debezium().truncates();
    }

    /** @throws DecodeException if a value cannot be decoded, or the log lacks it */
    public List<Message> of(ChangeEvent event) {
        try {
            return convert(event);
        } catch (DecodeException e) {
            // A request to skip the transaction must name it.
            throw explain(e, event).at(event.transaction().id());
        }
    }

    private DecodeException explain(DecodeException failure, ChangeEvent event) {
        if (options.partialImages() == PartialImages.STOP && event instanceof RowChange change && isPartial(change)) {
            return new DecodeException("The binlog has only some columns of a row of "
                    + change.definition().name() + ". Set partial-images to omit or array; or set"
                    + " binlog_row_image = FULL on the server and in every session, and skip this transaction.");
        }
        return failure;
    }

    /** What an update's after image lacks is taken from its before image. */
    private static boolean isPartial(RowChange change) {
        return !requireNonNull(change.before() == null ? change.after() : change.before())
                .isWhole();
    }

    private List<Message> convert(ChangeEvent event) {
        if (!debezium.includes(event)) {
            return List.of();
        }
        if (debezium.isSchemaChange(event)) {
            return List.of(new Message(prefix, FIRST_PARTITION, keys.key(event), values.value(event), null));
        }
        if (event instanceof TransactionMarker) {
            return List.of(new Message(
                    TopicSpelling.ofTransactions(prefix), null, keys.key(event), values.value(event), null));
        }
        if (event instanceof Heartbeat) {
            return List.of(new Message(
                    TopicSpelling.ofHeartbeats(prefix), FIRST_PARTITION, keys.key(event), values.value(event), null));
        }
        if (!(event instanceof RowChange change)) {
            String topic = topic(requireNonNull(event.database()), requireNonNull(event.table()));
            return List.of(new Message(topic, FIRST_PARTITION, null, values.value(event), null));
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
        Object key = keys.key(change);
        messages.add(new Message(topic, key == null ? FIRST_PARTITION : null, key, values.value(change), headers));
        if (options.tombstones() && key != null && change.type() == ChangeType.DELETE) {
            messages.add(new Message(topic, null, key, null, headers == null ? null : headers.duplicate()));
        }
    }

    private Headers keyHeader(String name, RowChange otherHalf) {
        return new ConnectHeaders().addStruct(name, (Struct) requireNonNull(headerKeys.key(otherHalf)));
    }

    private String topic(String database, String table) {
        return options.naming().escapeTopics()
                ? prefix + "." + TopicSpelling.escape(database) + "." + TopicSpelling.escape(table)
                : TopicSpelling.withUnderscores(prefix + "." + database + "." + table);
    }
}
