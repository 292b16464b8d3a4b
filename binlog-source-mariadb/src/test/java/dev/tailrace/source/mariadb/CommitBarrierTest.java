package dev.tailrace.source.mariadb;

import static dev.tailrace.source.mariadb.CommitBarrier.PAUSE_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.FilePosition;
import org.junit.jupiter.api.Test;

class CommitBarrierTest {
    private static final FilePosition END = new FilePosition("binlog.000002", 379);

    private final CommitBarrier barrier = new CommitBarrier(END);

    @Test
    void anotherGroupCommitPassesItAtOnce() {
        assertThat(isPassed(7, true, 0)).isFalse();
        assertThat(isPassed(8, true, 1)).isTrue();
    }

    @Test
    void anIdleServerPassesItOnlyAfterAWholePauseWithoutASemiSyncWait() {
        assertThat(isPassed(7, false, 0)).isFalse();
        assertThat(isPassed(7, true, PAUSE_NANOS)).isFalse();
        assertThat(isPassed(7, false, 5 * PAUSE_NANOS)).isFalse();
        assertThat(isPassed(7, false, 6 * PAUSE_NANOS - 1)).isFalse();
        assertThat(isPassed(7, false, 6 * PAUSE_NANOS)).isTrue();
    }

    private boolean isPassed(long groups, boolean waiting, long time) {
        return barrier.isPassed(new CommitStatus(END, groups, waiting), time, time);
    }
}
