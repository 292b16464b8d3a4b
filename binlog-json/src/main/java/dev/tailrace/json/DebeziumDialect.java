package dev.tailrace.json;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.json.debezium.DebeziumMessages;
import dev.tailrace.json.debezium.DebeziumOptions;

/** Debezium's messages, as Kafka Connect's JSON converter spells them. */
record DebeziumDialect(DebeziumOptions options, boolean schemaBlock, boolean tombstones) implements Dialect {
    @Override
    public Envelope values(JsonOutput out) {
        DebeziumMessages<?> messages = messages(out);
        return new Envelope() {
            @Override
            public boolean includes(ChangeEvent event) {
                return messages.includes(event);
            }

            @Override
            public void write(ChangeEvent event) {
                messages.putValue(event);
            }
        };
    }

    @Override
    public Envelope keys(JsonOutput out) {
        DebeziumMessages<?> messages = messages(out);
        return new Envelope() {
            @Override
            public boolean includes(ChangeEvent event) {
                return messages.hasKey(event);
            }

            @Override
            public void write(ChangeEvent event) {
                messages.putKey(event);
            }
        };
    }

    @Override
    public boolean splitsKeyChanges() {
        return true;
    }

    @Override
    public boolean hasSnapshotMarkers() {
        return false;
    }

    @Override
    public boolean isAboutRows(ChangeEvent event) {
        return event instanceof RowChange || (event instanceof StatementChange && !options.isSchemaChange(event));
    }

    @Override
    public Extras extras() {
        return options.extras();
    }

    private DebeziumMessages<?> messages(JsonOutput out) {
        return new DebeziumMessages<>(options, new ConnectJson(out, schemaBlock));
    }
}
