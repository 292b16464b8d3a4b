package dev.tailrace.format.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.fake.Assembly;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

class FileHistoryTest {
    @TempDir
    Path folder;

    @OnEachRecording
    void rowsHaveTheNamesThatTheirColumnsHadThen(Recording recording) {
        try (Assembly files = new Assembly(recording, Selections.of(), new FileHistory(null))) {
            assertThat(files.decode("create", "swap"))
                    .containsSubsequence(
                            "INSERT items {id=1, name=pen, price=3}",
                            "INSERT prices {id=1, price=4}",
                            "INSERT items {cost=9, id=5, name=ink}",
                            "INSERT prices {cents=400, item=1}",
                            "INSERT costs {id=5, price=9}");
        }
    }

    @OnEachRecording
    void aTableThatNothingDefinesHasNumberedColumns(Recording recording) {
        try (Assembly files = new Assembly(recording, Selections.of(), new FileHistory(null))) {
            assertThat(files.decode("xa in one phase")).containsExactly("INSERT orders {@1=7, @2=1}");
        }
    }

    @OnEachRecording
    void aDumpDefinesTheTablesAndTheLogTakesThemOn(Recording recording) throws IOException {
        try (Assembly files = new Assembly(recording, Selections.of(), new FileHistory(dump(recording, "create")))) {
            assertThat(files.decode("insert", "truncate")).isEqualTo(Script.changes("insert", "truncate"));
        }
    }

    @OnEachRecording
    void aDumpThatTheRowsContradictIsNotUsed(Recording recording) throws IOException {
        try (Assembly files = new Assembly(recording, Selections.of(), new FileHistory(dump(recording, "truncate")))) {
            assertThat(files.decode("xa in one phase")).containsExactly("INSERT orders {@1=7, @2=1}");
        }
    }

    private Path dump(Recording recording, String afterStep) throws IOException {
        return Files.writeString(
                folder.resolve("dump.sql"),
                recording.after(afterStep).tables().values().stream()
                        .map(Recording.Table::create)
                        .collect(Collectors.joining(";\n", "USE shop;\n", ";\n")));
    }
}
