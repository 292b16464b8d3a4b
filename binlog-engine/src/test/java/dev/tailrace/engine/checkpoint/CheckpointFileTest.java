package dev.tailrace.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFileTest {
    @TempDir
    Path folder;

    private Path path;

    @BeforeEach
    void storeTwoKeys() {
        path = folder.resolve("checkpoint");
        try (CheckpointStore store = CheckpointFile.open(path)) {
            store.put(entry("a", "old"));
            store.put(entry("gone", "x"));
            store.commit();
            store.put(entry("a", "one"));
            store.put(entry("ü", ""));
            store.put(CheckpointEntry.removal("gone"));
            store.commit();
        }
    }

    @Test
    void aCrashAtAnyByteOfAnUncommittedWriteLeavesTheLastCommit() throws IOException {
        long committed = Files.size(path);
        try (CheckpointStore store = CheckpointFile.open(path)) {
            store.put(entry("a", "two"));
            store.put(CheckpointEntry.removal("ü"));
        }
        byte[] bytes = Files.readAllBytes(path);
        assertThat((long) bytes.length).isGreaterThan(committed);

        for (int length = (int) committed; length <= bytes.length; length++) {
            Files.write(path, Arrays.copyOf(bytes, length));
            assertThat(contents()).isEqualTo(Map.of("a", "one", "ü", ""));
        }
        try (CheckpointStore store = CheckpointFile.open(path)) {
            store.put(entry("b", ""));
            store.commit();
        }
        assertThat(contents()).isEqualTo(Map.of("a", "one", "ü", "", "b", ""));
    }

    @Test
    void anyFlippedBitAndAnyLostTailIsReportedAsDamage() throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        for (int at = 0; at < bytes.length; at++) {
            assertDamaged(Arrays.copyOf(bytes, at));
            for (int bit = 0; bit < 8; bit++) {
                byte[] flipped = bytes.clone();
                flipped[at] ^= (byte) (1 << bit);
                assertDamaged(flipped);
            }
        }
    }

    @Test
    void oneChangedKeyRewritesOnlyItself() throws IOException {
        try (CheckpointStore store = CheckpointFile.open(path)) {
            for (int table = 0; table < 10_000; table++) {
                store.put(entry("table" + table, "definition".repeat(20)));
            }
            store.commit();
            byte[] before = Files.readAllBytes(path);

            store.put(entry("table7", "altered"));
            store.commit();

            byte[] after = Files.readAllBytes(path);
            assertThat(after.length - before.length).isBetween(1, 40);
            assertThat(Arrays.mismatch(
                            before,
                            CheckpointLog.HEADER_SIZE,
                            before.length,
                            after,
                            CheckpointLog.HEADER_SIZE,
                            before.length))
                    .isEqualTo(-1);
        }
    }

    @Test
    void compactionBoundsTheFileAndOverwritesTheDraftOfOneThatCrashed() throws IOException {
        Files.write(folder.resolve("checkpoint.new"), new byte[1 << 20]);
        String large = "x".repeat(100_000);
        try (CheckpointStore store = CheckpointFile.open(path)) {
            for (int round = 0; round < 20; round++) {
                store.put(entry("large", large + round));
                store.commit();
                assertThat(Files.size(path)).isLessThan(500_000);
            }
        }

        assertThat(contents()).isEqualTo(Map.of("a", "one", "ü", "", "large", large + 19));
        assertThat(folder.toFile().list()).containsExactly("checkpoint");
    }

    private void assertDamaged(byte[] bytes) throws IOException {
        Files.write(path, bytes);
        assertThatThrownBy(() -> CheckpointFile.open(path))
                .isInstanceOf(TailraceException.class)
                .hasMessageContainingAll(path.toString(), "is damaged", "tailrace checkpoint set");
    }

    private Map<String, String> contents() {
        try (CheckpointStore store = CheckpointFile.open(path)) {
            return store.keys().stream()
                    .collect(Collectors.toMap(key -> key, key -> new String(store.get(key), UTF_8)));
        }
    }

    private static CheckpointEntry entry(String key, String value) {
        return new CheckpointEntry(key, value.getBytes(UTF_8));
    }
}
