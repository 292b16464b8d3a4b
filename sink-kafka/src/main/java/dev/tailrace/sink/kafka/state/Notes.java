package dev.tailrace.sink.kafka.state;

import dev.tailrace.domain.checkpoint.Checkpoint;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one sink's processes have told each other in the state topic, outside any transaction. It is read uncommitted, so it
 * can be had while a transaction hangs there. For one thread.
 *
 * <p>After the sink's id, a note's key is {@code :VERSION/KIND/NAME}. Release 0.1.0 reads only keys that go on with a slash,
 * and so passes over them. Each value is text.
 */
public final class Notes {
    /** The process that holds the claim, a space, and {@linkplain LocalProcess where it runs}. Repeated as a heartbeat. */
    static final String ALIVE = ":1/alive/";

    /** The process that last stopped of its own accord. */
    static final String RELEASED = ":1/released/";

    /** The process that last fenced another which was still running. */
    static final String DISPLACER = ":1/displacer/";

    /** The last {@link Progress}. */
    static final String PROGRESS = ":1/progress/";

    /** The id that Kafka gave to the producer of the last transaction, written before that began. */
    static final String PRODUCER = ":1/producer/";
    /** Followed by a topic's name, and written before the first record that goes there. */
    static final String WRITTEN = ":1/written/";

    private final Set<String> topics = new HashSet<>();
    private String claim = "";
    private String place = "";
    private boolean released;
    private boolean displaced;
    private long signsOfLife;
    private Progress progress = Progress.NONE;
    private OptionalLong producerId = OptionalLong.empty();

    /** Names the process that took over last; empty if none has. */
    String claim() {
        return claim;
    }

    /** Where the claim's holder runs; empty if it has not said. */
    String place() {
        return place;
    }

    boolean isVacant() {
        return claim.isEmpty() || released;
    }

    /** Whether the claim's holder has fenced a process that was still running. */
    boolean holderHasDisplaced() {
        return displaced;
    }

    /** Grows for as long as the claim's holder runs. */
    long signsOfLife() {
        return signsOfLife;
    }

    public Progress progress() {
        return progress;
    }

    public OptionalLong producerId() {
        return producerId;
    }

    /** A copy of all that the sink may ever have written events to. */
    public Set<String> topics() {
        return new HashSet<>(topics);
    }

    /** Takes the topic's next record, whose key is without the sink's id. */
    void add(String key, byte @Nullable [] value) {
        if (key.startsWith(StateTopic.CHECKPOINT)) {
            addOfCheckpoint(key.substring(StateTopic.CHECKPOINT.length()), value);
        } else if (key.startsWith(":")) {
            addNote(key, StateRecords.text(value));
        }
    }

    private void addOfCheckpoint(String key, byte @Nullable [] value) {
        if (key.equals(StateRecords.CLAIM)) {
            claim = StateRecords.text(value);
            place = "";
            released = false;
            displaced = false;
            signsOfLife++;
        } else if (key.equals(StateRecords.STAMP)) {
            progress = new Progress(StateRecords.text(value), Progress.Stage.STAMPED);
            signsOfLife++;
        } else if (key.startsWith(StateRecords.TOPIC)) {
            topics.add(key.substring(StateRecords.TOPIC.length()));
        }
    }

    private void addNote(String key, String text) {
        if (key.equals(ALIVE)) {
            if (text.startsWith(claim + " ")) {
                place = text.substring(claim.length() + 1);
                signsOfLife++;
            }
        } else if (key.equals(RELEASED)) {
            released |= text.equals(claim);
        } else if (key.equals(DISPLACER)) {
            displaced |= text.equals(claim);
        } else if (key.equals(PROGRESS)) {
            progress = progress.after(text);
        } else if (key.equals(PRODUCER)) {
            producerId = OptionalLong.of(Long.parseLong(text));
        } else if (key.startsWith(WRITTEN)) {
            topics.add(key.substring(WRITTEN.length()));
        } else {
            throw Checkpoint.unknownFormat(key);
        }
    }
}
