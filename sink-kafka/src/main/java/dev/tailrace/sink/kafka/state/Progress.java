package dev.tailrace.sink.kafka.state;

import dev.tailrace.domain.checkpoint.Checkpoint;
import java.util.Arrays;
import java.util.List;

/**
 * How far the last transaction that wrote a stamp has got.
 *
 * @param stamp empty if none has
 */
public record Progress(String stamp, Stage stage) {
    static final Progress NONE = new Progress("", Stage.SETTLED);

    /** The names are stored. */
    public enum Stage {
        /** It may be open, committed or aborted, and may lack markers. */
        STAMPED,
        /** The coordinator has said that it was aborted. It may lack markers. */
        ABORTED,
        /** It is committed, and may lack markers. */
        COMMITTED,
        /** A second transaction is to bring its missing commit markers. An abort of that one would abort its records. */
        MARKING,
        /** It has all its markers, so the next may have begun. */
        SETTLED,
        /** It was committed, or may have been, but is aborted on some partitions or can only be. */
        LOST
    }

    public Progress at(Stage next) {
        return new Progress(stamp, next);
    }

    public boolean isOver() {
        return stage == Stage.SETTLED || stage == Stage.LOST;
    }

    /** A process that was fenced can still write notes. One that is about another transaction, or comes too late, is void. */
    Progress after(String note) {
        List<String> words = List.of(note.split(" ", -1));
        Stage noted = Arrays.stream(Stage.values())
                .filter(known -> words.size() > 1 && known.name().equals(words.get(0)))
                .findAny()
                .orElseThrow(() -> Checkpoint.unknownFormat(Notes.PROGRESS));
        return words.subList(1, words.size()).contains(stamp) && !isOver() ? at(noted) : this;
    }

    String toNote() {
        return stage.name() + " " + stamp;
    }
}
