package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.TailraceException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotesTest {
    private static final String CLAIM = "/" + StateRecords.CLAIM;
    private static final String STAMP = "/" + StateRecords.STAMP;

    private final Notes notes = new Notes();

    @Test
    void aFencedProcessCannotSpeakForTheHolder() {
        add(CLAIM, "old", Notes.ALIVE, "old there", CLAIM, "new", Notes.ALIVE, "new here");
        long signs = notes.signsOfLife();

        add(Notes.ALIVE, "old there", Notes.RELEASED, "old", Notes.DISPLACER, "old");

        assertThat(List.of(notes.signsOfLife(), notes.place(), notes.isVacant(), notes.holderHasDisplaced()))
                .containsExactly(signs, "here", false, false);

        add(Notes.RELEASED, "new", Notes.DISPLACER, "new");
        assertThat(List.of(notes.isVacant(), notes.holderHasDisplaced())).containsOnly(true);

        add(CLAIM, "third");
        assertThat(List.of(notes.isVacant(), notes.holderHasDisplaced())).containsOnly(false);
    }

    @ParameterizedTest
    @CsvSource({
        "SETTLED p/1, STAMPED",
        "COMMITTED p/2;MARKING p/2, MARKING",
        "SETTLED p/2;COMMITTED p/2, SETTLED",
        "LOST p/2;SETTLED p/2, LOST",
        "SETTLED aborted/0 p/2, SETTLED"
    })
    void onlyNotesAboutTheLastStampCountAndOnlyUntilItIsOver(String noted, Progress.Stage stage) {
        add(STAMP, "p/1", STAMP, "p/2");

        Stream.of(noted.split(";")).forEach(note -> add(Notes.PROGRESS, note));

        assertThat(notes.progress()).isEqualTo(new Progress("p/2", stage));
    }

    @Test
    void theTopicsOfTheFirstReleaseAreKnownAndThoseOfASinkWithALongerIdAreNot() {
        add("/" + StateRecords.TOPIC + "a", "shop", Notes.WRITTEN + "b", "", "2" + Notes.WRITTEN + "c", "");

        assertThat(notes.topics()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aNoteOfALaterVersionIsRefused() {
        assertThatThrownBy(() -> add(":2/alive/", "")).isInstanceOf(TailraceException.class);
        assertThatThrownBy(() -> add(Notes.PROGRESS, "PREPARED p/1")).isInstanceOf(TailraceException.class);
    }

    private void add(String... keysAndValues) {
        for (int i = 0; i < keysAndValues.length; i += 2) {
            notes.add(keysAndValues[i], keysAndValues[i + 1].getBytes(UTF_8));
        }
    }
}
