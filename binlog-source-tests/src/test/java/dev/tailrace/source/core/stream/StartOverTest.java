package dev.tailrace.source.core.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.fake.FakeServer;
import dev.tailrace.fake.FakeSink;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Selections;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The engine starts over on a {@link LogPurgedException}, and on nothing else. */
class StartOverTest {
    private static final SinkRules WITHOUT_SNAPSHOT = new SinkRules() {
        @Override
        public boolean wantFirstCopyOf(TableName table) {
            return false;
        }
    };

    private static final SinkRules WITHOUT_DELETES = new SinkRules() {
        @Override
        public boolean keepWhole(TableName table) {
            return false;
        }
    };

    @Test
    void aTableThatNoSnapshotWouldCopyStopsAnySink() {
        assertThat(afterPurge(WITHOUT_SNAPSHOT, false))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContainingAll("has purged", "its rules keep shop.", "out of the snapshot");
    }

    @Test
    void rowsThatOnlyAMirrorHasAreNotReplaced() {
        assertThat(afterPurge(WITHOUT_DELETES, true))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContaining("rows that only the mirror has");
        assertThat(afterPurge(WITHOUT_DELETES, false)).isInstanceOf(LogPurgedException.class);
    }

    @Test
    void aHostThatIsDownMayStillHaveTheLog() {
        TailraceException purged = new LogPurgedException("Purged.", null);

        assertThatThrownBy(() -> choose(purged, purged)).isInstanceOf(LogPurgedException.class);
        assertThatThrownBy(() -> choose(purged, new TransientException("Down.")))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessage("Purged. Down.");
    }

    private static TailraceException afterPurge(SinkRules rules, boolean mirror) {
        FakeServer server = new FakeServer(Recording.MARIADB_10_11, "savepoint");
        Selection all = Selections.of();
        SnapshotOptions options = new SnapshotOptions(
                        1, SnapshotOptions.UNLIMITED, SnapshotOptions.UNLIMITED, false, mirror)
                .startingOver(true);
        try (FakeSink sink = new FakeSink(server, new Start.Earliest(), all)) {
            sink.catchUp()
                    .restartWith(new Selection(
                            all.tables(), all.statements(), false, null, all.spillFolder(), options, rules));
            server.runThrough("truncate").purgeBefore("second rotation");
            return catchThrowableOfType(TailraceException.class, sink::catchUp);
        }
    }

    /** Two hosts refuse in these ways. */
    private static void choose(TailraceException first, TailraceException second) {
        Deque<TailraceException> refusals = new ArrayDeque<>(List.of(first, second));
        ServerGroup group = new ServerGroup(List.of(FakeServer.SETTINGS, FakeServer.SETTINGS), Duration.ZERO);
        try (ServerAccess access = new FakeServer(Recording.MARIADB_10_11, "insert").access()) {
            new ServerChooser(group, access, Selections.of().tables()).choose((server, choosy) -> {
                throw refusals.remove();
            });
        }
    }
}
