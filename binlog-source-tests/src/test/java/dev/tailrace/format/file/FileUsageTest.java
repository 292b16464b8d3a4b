package dev.tailrace.format.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.StoredBinlog;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.Share;
import dev.tailrace.domain.usage.UsageReader;
import dev.tailrace.domain.usage.UsageReader.Note;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.OnThreeRecordings;
import dev.tailrace.fake.RecordedEvent;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Selections;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.flavour.OwnEvents;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileUsageTest {
    private static final String FILE = "binlog.000002";

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record File(String name, byte[] bytes) implements StoredBinlog {
        @Override
        public InputStream open() {
            return new ByteArrayInputStream(bytes);
        }
    }

    private final List<Share> shares = new ArrayList<>();

    @OnEachRecording
    void eachEventAndEachByteIsCountedOnce(Recording recording) {
        List<File> files = new ArrayList<>();
        recording.files().forEach((name, bytes) -> files.add(new File(name, bytes)));

        assertThat(measure(files)).isEmpty();

        assertThat(shares.stream().mapToLong(Share::events).sum())
                .isEqualTo(recording.events().size());
        assertThat(shares).noneMatch(share -> share.purpose().event().matches("Type_.*|.not read."));
    }

    @OnThreeRecordings
    void aFileThatIsCutOrDamagedAnywhereStillAddsUpAndSaysSo(Recording recording) {
        byte[] whole = recording.files().get(FILE);
        File next = new File("next", whole);
        for (RecordedEvent event : recording.events()) {
            if (event.start().file().equals(FILE)) {
                int last = (int) event.end().offset() - 1;
                byte[] damaged = whole.clone();
                damaged[last] ^= 1;

                assertThat(measure(List.of(new File(FILE, Arrays.copyOf(whole, last)), next)))
                        .singleElement()
                        .matches(note -> note.isFault() && note.text().contains("cut short"));
                assertThat(measure(List.of(new File(FILE, damaged), next)))
                        .singleElement()
                        .matches(note -> note.isFault() && note.text().startsWith(event.start() + ": "));
            }
        }
    }

    @OnEachRecording
    void newerMySqlGivesTheTimeOfTheCommitApartFromTheHeader(Recording recording) {
        OwnEvents own = LogFlavour.of(recording.version()).events();
        boolean logsIt = !recording.version().mariaDb() && recording.version().atLeast(8, 0, 0);

        assertThat(recording.events().stream().map(recording::verified))
                .filteredOn(event -> own.kindOf(event) == OwnEvents.Kind.OPENING)
                .isNotEmpty()
                .allSatisfy(event -> {
                    Event undated = event.copy();
                    Arrays.fill(undated.array(), 0, Integer.BYTES, (byte) 0);
                    long expected = logsIt ? event.timestamp() : 0;
                    assertThat(own.commitTime(undated)).isBetween(expected, expected + 5);
                });
    }

    @Test
    void aFileThatIsStillWrittenIsNoFault() {
        byte[] whole = Recording.MARIADB_10_5.files().get(FILE);
        byte[] open = Arrays.copyOf(whole, whole.length - 1);
        open[4 + Event.FLAGS_OFFSET] |= (byte) EventFlag.FILE_IN_USE.mask;

        assertThat(measure(List.of(new File(FILE, open))))
                .containsExactly(
                        new Note(FILE + " ends inside an event, since its server has not finished it.", false));
    }

    @Test
    void anEncryptedFileCountsAsNotRead() {
        byte[] encrypted = Recording.MARIADB_10_5.files().get(FILE).clone();
        encrypted[0] = (byte) 0xFD;

        assertThat(measure(List.of(new File(FILE, encrypted))))
                .singleElement()
                .matches(note -> note.isFault() && note.text().contains("encrypted"));
        assertThat(shares).extracting(share -> share.purpose().event()).containsExactly("(not read)");
    }

    /** It checks that the bytes add up. */
    private List<Note> measure(List<File> files) {
        shares.clear();
        try (UsageReader reader = new FileUsage(files, Selections.of())) {
            for (GroupUsage group = reader.next(); group != null; group = reader.next()) {
                shares.addAll(group.shares());
            }
            assertThat(shares.stream().mapToLong(Share::bytes).sum())
                    .isEqualTo(files.stream()
                            .mapToLong(file -> file.bytes().length)
                            .sum());
            return reader.notes();
        }
    }
}
