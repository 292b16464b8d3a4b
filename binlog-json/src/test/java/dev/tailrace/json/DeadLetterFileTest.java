package dev.tailrace.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.contract.Items;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.TransactionMarker;
import dev.tailrace.domain.error.TailraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLetterFileTest {
    private final Items items = new Items();
    private Path file;
    private DeadLetterFile letters;

    @BeforeEach
    void configure(@TempDir Path folder) {
        file = folder.resolve("refused.jsonl");
        letters = DeadLetterFile.from("hook", new MapSettings(Map.of("dead-letter", file)))
                .orElseThrow();
    }

    @Test
    void aLineHoldsTheReasonAndTheWholeEventHoweverLong() throws IOException {
        String name = "é\n".repeat(2 << 20);
        letters.add(items.insert(1, name), "It said \"no\".\n");
        letters.add(items.insert(2, "short"), "Again.");

        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSize(2);
        JsonNode line = new ObjectMapper().readTree(lines.get(0));
        assertThat(line.get("version").asInt()).isOne();
        assertThat(line.get("sink").asText()).isEqualTo("hook");
        assertThat(line.get("reason").asText()).isEqualTo("It said \"no\".\n");
        assertThat(line.at("/event/after/name").asText().equals(name)).isTrue();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aRefusedTransactionMarkerHasALineToo() throws IOException {
        letters.add(new TransactionMarker(ChangeType.END, items.alter().transaction(), Map.of()), "No.");

        assertThat(new ObjectMapper().readTree(file.toFile()).at("/event/type").asText())
                .isEqualTo("END");
    }

    @Test
    void aTornLastLineDoesNotSpoilTheNext() throws IOException {
        Files.writeString(file, "{\"version\":1,\"ti");
        letters.add(items.insert(7, "seven"), "No.");

        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSize(2).startsWith("{\"version\":1,\"ti");
        assertThat(new ObjectMapper()
                        .readTree(lines.get(1))
                        .at("/event/after/id")
                        .asInt())
                .isEqualTo(7);
    }

    @Test
    void aFileThatWasMovedAwayIsMadeAgain() throws IOException {
        letters.add(items.insert(1, "one"), "No.");
        Files.move(file, file.resolveSibling("old.jsonl"));
        letters.add(items.insert(2, "two"), "No.");

        assertThat(Files.readAllLines(file)).singleElement().asString().contains("\"two\"");
    }

    @Test
    void theCheckMakesNoFileAndNamesOneThatCannotBeWritten() {
        letters.check();
        assertThat(file).doesNotExist();

        for (Path unusable : List.of(file.getParent(), file.resolve("below"))) {
            DeadLetterFile broken = new DeadLetterFile("hook", unusable, JsonFormat.DEFAULT);
            assertThatThrownBy(broken::check).hasMessageContaining(unusable + " cannot be written");
            assertThatThrownBy(() -> broken.add(items.insert(1, "one"), "No."))
                    .isExactlyInstanceOf(TailraceException.class);
        }
    }
}
