package dev.tailrace.format.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.RecordedEvent;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import dev.tailrace.format.event.EventType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

class FileDecoderTest {
    private static final String FIRST = "binlog.000001";
    private static final String SECOND = "binlog.000002";
    private static final String THIRD = "binlog.000003";

    private final List<String> changes = new ArrayList<>();
    private final List<FilePosition> ends = new ArrayList<>();

    @OnEachRecording
    void theChangesAreTheSameHoweverTheBytesArrive(Recording recording) {
        for (int piece : new int[] {1, 2, 18, 19, 20, 97, Integer.MAX_VALUE}) {
            try (FileDecoder decoder = start()) {
                for (String file : List.of(FIRST, SECOND, THIRD)) {
                    read(decoder, file, recording.files().get(file), piece);
                }
            }
            assertThat(changes).as("pieces of %d bytes", piece).isEqualTo(Script.changes("create", "truncate"));
            assertThat(ends)
                    .contains(
                            recording.after("two tables").end(),
                            recording.after("truncate").end());
        }
    }

    @OnEachRecording
    void aFileThatIsCutInsideATransactionGivesNoneOfItAndSaysSo(Recording recording) {
        List<RecordedEvent> rest = recording.events("two tables").stream()
                .dropWhile(event -> event.type() != EventType.TABLE_MAP)
                .toList();
        for (RecordedEvent event : rest) {
            for (long length :
                    new long[] {event.start().offset() + 1, event.end().offset() - 1}) {
                assertThat(readSecond(recording, Arrays.copyOf(recording.files().get(SECOND), (int) length)))
                        .hasMessageContaining("it ends inside an event");
                assertThat(changes).isEqualTo(Script.changes("create", "insert"));
            }
        }
        int commit = (int) rest.get(rest.size() - 1).start().offset();

        assertThat(readSecond(recording, Arrays.copyOf(recording.files().get(SECOND), commit)))
                .hasMessageContaining("it ends inside a transaction");
        assertThat(changes).isEqualTo(Script.changes("create", "insert"));
    }

    @OnEachRecording
    void aChangedBitInAnyEventStopsBeforeItsTransaction(Recording recording) {
        for (RecordedEvent event : recording.events("two tables")) {
            byte[] damaged = recording.files().get(SECOND).clone();
            damaged[(int) event.end().offset() - 5] ^= 1;

            assertThat(readSecond(recording, damaged))
                    .isInstanceOf(DecodeException.class)
                    .hasMessageContainingAll("checksum", event.start().toString());
            assertThat(changes).isEqualTo(Script.changes("create", "insert"));
        }
    }

    /** Reads these bytes in place of the second file, and returns the failure. */
    private Throwable readSecond(Recording recording, byte[] content) {
        try (FileDecoder decoder = start()) {
            read(decoder, FIRST, recording.files().get(FIRST), Integer.MAX_VALUE);
            return catchThrowable(() -> read(decoder, SECOND, content, Integer.MAX_VALUE));
        }
    }

    private FileDecoder start() {
        changes.clear();
        ends.clear();
        return new FileDecoder(Selections.of());
    }

    /** Through one buffer, so that anything which still points into an earlier piece is spoilt. */
    private void read(FileDecoder decoder, String name, byte[] content, int piece) {
        byte[] buffer = new byte[Math.min(piece, content.length)];
        decoder.startFile(name);
        for (int at = 0; at < content.length; at += buffer.length) {
            int length = Math.min(buffer.length, content.length - at);
            System.arraycopy(content, at, buffer, 0, length);
            decoder.feed(buffer, 0, length);
            for (CommittedTransaction next = decoder.next(); next != null; next = decoder.next()) {
                Boundary end = next.decode((change, size) -> changes.add(Script.spell(change)));
                ends.add(end.position().file());
            }
        }
        decoder.endFile();
    }
}
