package dev.tailrace.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest {
    private static final String UUID = "85c17137-4258-11e8-8090-0242ac130002";
    private static final FilePosition FILE = new FilePosition("log.000001", 5L << 32);

    @TempDir
    Path folder;

    @Test
    void aFolderHasOneHolderAtATime() {
        StateFolder first = StateFolder.lock(folder);
        assertThatThrownBy(() -> StateFolder.lock(folder.resolve("."))).hasMessageContaining("in use");

        first.close();

        StateFolder.lock(folder).close();
    }

    @Test
    @EnabledIfSystemProperty(named = "user.name", matches = "root")
    void rootIsKeptOutOfAServicesFolderWhereItsFilesWouldStopThatService() throws IOException {
        Files.setOwner(
                folder, folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));

        assertThatThrownBy(() -> StateFolder.lock(folder)).hasMessageContaining("sudo -u nobody");
        assertThatThrownBy(() -> StateFolder.snapshotRequests(folder, "out")).hasMessageContaining("sudo -u nobody");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anySinkNameStaysInsideTheFolder() {
        try (StateFolder state = StateFolder.lock(folder.resolve("state"))) {
            for (String name : List.of("..", "../x", "lock", "")) {
                assertThat(state.spillFolder(name).getParent()).hasParent(folder.resolve("state"));
            }
        }
    }

    @Test
    void otherUsersCannotLookIntoASinksFolder() throws IOException {
        try (StateFolder state = StateFolder.lock(folder)) {
            assertThat(Files.getPosixFilePermissions(state.spillFolder("out").getParent()))
                    .allMatch(permission -> permission.name().startsWith("OWNER"));
        }
    }

    @Test
    void aSpillFileThatACrashLeftIsRemovedAtTheNextStart() throws IOException {
        try (StateFolder state = StateFolder.lock(folder)) {
            Files.createFile(state.spillFolder("out").resolve("left"));
        }
        try (StateFolder state = StateFolder.lock(folder)) {
            assertThat(state.spillFolder("out")).isEmptyDirectory();
        }
    }

    @Test
    void everyKindOfProgressReadsBack() {
        String manyGaps = LongStream.range(1, 20_000).mapToObj(n -> ":" + 2 * n).collect(Collectors.joining());
        Map<TableName, Long> counts = Map.of(new TableName("a.b", "ü"), 1L << 40, new TableName("", ""), 1L);
        List<UnfinishedTransaction> unfinished = List.of(
                new UnfinishedTransaction(Gtid.parse(UUID + ":blue:7"), FILE, counts, Set.of()),
                new UnfinishedTransaction(
                        null, FILE, counts, Set.of(new TableName("a.b", "ü"), new TableName("a", "t"))));

        for (GtidPosition gtids :
                Arrays.asList(null, GtidPosition.parse(UUID + manyGaps), GtidPosition.parse("0-1-5,7-2-9"))) {
            Progress progress = new Progress(new Position(gtids, FILE, "server"), unfinished);
            assertThat(storeAndRead(progress.toEntry(), Progress::in)).isEqualTo(progress);
        }
    }

    @Test
    void everyKindOfChosenStartReadsBack() {
        for (Start start : List.of(
                new Start.Latest(),
                new Start.Earliest(),
                new Start.AfterGtids(""),
                new Start.AfterGtids("0-1-5"),
                new Start.AtOffset(new FilePosition("my log:a.000001", 4)),
                new Start.AtTime(Instant.ofEpochSecond(1_800_000_000)))) {
            assertThat(storeAndRead(ChosenStart.toEntry(start), ChosenStart::in))
                    .isEqualTo(start);
        }
    }

    @Test
    void aPositionInALaterFormatIsRefused() {
        assertThatThrownBy(() -> storeAndRead(new CheckpointEntry(Progress.KEY, new byte[] {2}), Progress::in))
                .hasMessageContaining("format 2");
    }

    @Test
    void onlyAFolderThatHoldsNothingButStateCountsAsOursToHandOver() throws IOException {
        try (StateFolder state = StateFolder.lock(folder)) {
            state.openCheckpoint("out").close();
        }
        assertThat(StateFolderCheck.holdsFilesOfOthers(folder)).isFalse();
        assertThat(StateFolderCheck.holdsFilesOfOthers(folder.resolve("new"))).isFalse();

        Files.createDirectory(folder.resolve("mysql"));

        assertThat(StateFolderCheck.holdsFilesOfOthers(folder)).isTrue();
    }

    private <T> T storeAndRead(CheckpointEntry entry, Function<Checkpoint, T> reader) {
        try (StateFolder state = StateFolder.lock(folder)) {
            state.replaceCheckpoint("out", List.of(entry));
        }
        try (CheckpointStore checkpoint = StateFolder.inspect(folder, "out")) {
            return reader.apply(checkpoint);
        }
    }
}
