package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.kafka.JoinedValues;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the state topic holds for one sink, as of its last whole commit. After the sink's id, a key is
 * {@code /VERSION/KIND/PART/NAME}. These are the kinds, and {@link Notes} has the topic's other keys.
 *
 * <ul>
 *   <li>{@code claim}: the process that took over last. It is written outside any transaction, before fencing.
 *   <li>{@code entry}: a part, of at most 256 KiB, of the checkpoint's entry NAME.
 *   <li>{@code topic}: the database, a NUL and the table that own the topic NAME.
 *   <li>{@code stamp}: the process and the number of its commit. It is each commit's last record.
 * </ul>
 */
public final class StateRecords {
    static final String CLAIM = "1/claim/0/";
    static final String STAMP = "1/stamp/0/";
    static final String ENTRY = "1/entry/";
    static final String TOPIC = "1/topic/0/";

    /** Between a database's name and a table's, neither of which can hold it. */
    static final String SEPARATOR = "\0";

    private final JoinedValues entries;
    private final Map<String, TableName> topicOwners = new HashMap<>();
    private Map<String, byte @Nullable []> unstamped = new HashMap<>();
    private String stamp = "";

    StateRecords(String topic) {
        entries = new JoinedValues(topic, "Choose where to resume with 'tailrace checkpoint set'.");
    }

    public JoinedValues checkpoint() {
        return entries;
    }

    /** Names the last commit; empty before the first. */
    public String stamp() {
        return stamp;
    }

    public Map<String, TableName> topicOwners() {
        return topicOwners;
    }

    /** Takes the topic's next record. A commit ends with its stamp, and beside a running sink we may stop short of it. */
    void add(String key, byte @Nullable [] value) {
        if (key.equals(CLAIM)) {
            return;
        }
        if (key.equals(STAMP)) {
            stamp = text(value);
            unstamped.forEach(this::apply);
            unstamped = new HashMap<>(); // Clearing would take as long as the largest commit, every time.
        } else if (key.startsWith(ENTRY) || key.startsWith(TOPIC)) {
            unstamped.put(key, value);
        } else {
            throw Checkpoint.unknownFormat(key);
        }
    }

    private void apply(String key, byte @Nullable [] value) {
        if (key.startsWith(ENTRY)) {
            entries.add(key.substring(ENTRY.length()), value);
        } else {
            String[] names = text(value).split(SEPARATOR, 2);
            topicOwners.compute(
                    key.substring(TOPIC.length()),
                    (topic, old) -> names.length < 2 ? null : new TableName(names[0], names[1]));
        }
    }

    static String text(byte @Nullable [] value) {
        return value == null ? "" : new String(value, UTF_8);
    }
}
