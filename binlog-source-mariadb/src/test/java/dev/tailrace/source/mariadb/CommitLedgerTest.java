package dev.tailrace.source.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.source.mariadb.CommitStatus.Role;
import org.junit.jupiter.api.Test;

/** Each test begins on a server that has counted 50 commits, the last of which ends at 1:200. */
class CommitLedgerTest {
    private CommitLedger ledger = calibrated(Goal.READABLE);

    @Test
    void aCommitThatRotatesTheLogIsProvedByTheCountAlone() {
        ledger.onTransaction(at(1, 200), false);
        answer(50, at(2, 300), at(2, 300));
        assertThat(ledger.hasPending()).isTrue();
        assertThat(ledger.isUndecided()).isFalse();

        answer(51, at(2, 300), at(2, 300));
        assertThat(ledger.hasPending()).isFalse();
    }

    @Test
    void aCheckpointBehindAHeldCommitProvesNothing() {
        ledger.onTransaction(at(1, 200), false);
        ledger.onMarker(at(1, 340), false);
        answer(50, at(1, 340), at(1, 340));
        ledger.onTransaction(at(1, 340), false);
        answer(50, at(1, 340), at(1, 400));

        assertThat(ledger.committed()).isEqualTo(at(1, 200));
    }

    @Test
    void anOffsetOfTheOldFileProvesNothingInTheNewOne() {
        ledger.onTransaction(at(1, 200), false);
        ledger.onTransaction(at(2, 300), false);
        answer(51, at(2, 400), at(2, 400));

        assertThat(ledger.committed()).isBetween(at(1, 201), at(2, 300));
    }

    @Test
    void aCountThatIsOlderThanItsPositionDoesNotSpoilTheCalibration() {
        ledger.onTransaction(at(1, 200), false);
        answer(50, at(1, 300), at(1, 300));
        assertThat(ledger.hasPending()).isFalse();

        ledger.onTransaction(at(1, 300), false);
        answer(51, at(2, 300), at(2, 300));
        assertThat(ledger.hasPending()).isTrue();
    }

    @Test
    void aCommitThatWasCountedAndNeverLoggedIsCorrectedForAtTheNext() {
        ledger.onTransaction(at(1, 200), false);
        answer(52, at(1, 300), at(1, 300));

        ledger.onTransaction(at(1, 300), false);
        answer(52, at(2, 300), at(2, 300));
        assertThat(ledger.hasPending()).isTrue();
    }

    @Test
    void ddlIsReadableAfterItsPredecessorsButAcknowledgedOnlyByItsOwnPosition() {
        ledger.onTransaction(at(1, 200), false);
        ledger.onTransaction(at(1, 300), true);
        answer(50, at(1, 200), at(1, 400));
        assertThat(ledger.committed()).isEqualTo(at(1, 200));
        answer(51, at(1, 300), at(1, 400));
        assertThat(ledger.hasPending()).isFalse();

        ledger = calibrated(Goal.ACKNOWLEDGED);
        ledger.onTransaction(at(1, 200), true);
        answer(50, at(1, 200), at(1, 300));
        assertThat(ledger.hasPending()).isTrue();
        answer(50, at(1, 300), at(1, 300));
        assertThat(ledger.hasPending()).isFalse();
    }

    @Test
    void nothingIsCountedWhileACommitFromBeforeTheStartMayBeHeld() {
        ledger = new CommitLedger(Goal.READABLE, true, at(1, 200));
        answer(49, at(1, 100), at(1, 200));
        ledger.onTransaction(at(1, 200), false);
        answer(50, at(2, 300), at(2, 300));

        assertThat(ledger.hasPending()).isTrue();
        assertThat(ledger.isUndecided()).isTrue();
    }

    private static CommitLedger calibrated(Goal goal) {
        CommitLedger ledger = new CommitLedger(goal, true, at(1, 100));
        ledger.onTransaction(at(1, 100), false);
        ledger.onProof(at(1, 200));
        ledger.onStatus(status(50, at(1, 200)), at(1, 200));
        assertThat(ledger.wantsCalibration()).isFalse();
        return ledger;
    }

    private void answer(long commits, FilePosition snapshot, FilePosition readUpTo) {
        ledger.onStatus(status(commits, snapshot), readUpTo);
    }

    private static CommitStatus status(long commits, FilePosition snapshot) {
        return new CommitStatus(commits, commits, snapshot, false, new Role(false, false, false, 0));
    }

    private static FilePosition at(int file, long offset) {
        return new FilePosition("binlog." + file, offset);
    }
}
