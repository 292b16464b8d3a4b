package dev.tailrace.sink.kafka.topic;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.json.KeyedRecord;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each record its topic, and stops before two tables share one by accident. For one thread. */
public final class Router {
    private final TopicNames names;
    private final Map<TableName, String> topics = new HashMap<>();
    private final Map<String, TableName> owners;
    private final Map<String, TableName> newOwners = new HashMap<>();
    private @Nullable TableName lastTable;
    private String lastTopic = "";

    /** @param owners for each topic that earlier runs wrote, a table that went there */
    public Router(TopicNames names, Map<String, TableName> owners) {
        this.names = names;
        this.owners = new HashMap<>(owners);
    }

    public String topicOf(KeyedRecord record) {
        ChangeEvent event = record.event();
        if (event instanceof RowChange row) {
            return topicOf(row.definition().name());
        }
        return record.aboutRows()
                ? topicOf(new TableName(requireNonNull(event.database()), requireNonNull(event.table())))
                : names.of(event.type());
    }

    @SuppressWarnings("ReferenceEquality") // A table's rows share one instance.
    public String topicOf(TableName table) {
        if (table != lastTable) {
            String known = topics.get(table);
            // A copy is kept, because the rows' own instance would keep all that a TableCache has for the table.
            lastTopic = known != null ? known : assign(new TableName(table.database(), table.table()));
            lastTable = table;
        }
        return lastTopic;
    }

    /** The owners that have changed since {@link #ownersStored}. */
    public Map<String, TableName> newOwners() {
        return Map.copyOf(newOwners);
    }

    public void ownersStored() {
        newOwners.clear();
    }

    private String assign(TableName table) {
        String topic = names.of(table);
        TableName owner = owners.get(topic);
        if (owner != null && names.confuses(owner, table)) {
            throw new TailraceException("The tables " + owner + " and " + table + " would share the topic " + topic
                    + ". Give one of them a name in topics, or put a dot between {database} and {table}.");
        }
        if (names.isFromTemplate(table) && !table.equals(owner)) {
            owners.put(topic, table);
            newOwners.put(topic, table);
        }
        topics.put(table, topic);
        return topic;
    }
}
