package dev.tailrace.source.core.continuity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbPosition;
import java.util.List;
import org.junit.jupiter.api.Test;

class OriginHistoryTest {
    private final Stored stored = new Stored();
    private OriginHistory originHistory = OriginHistory.in(stored).at(MariaDbPosition.parse("0-1-1"));

    @Test
    void transactionsOfOneOriginAndOneSecondRewriteNothing() {
        add("0-1-2", 100, false);
        int writes = stored.writes;

        for (int number = 3; number < 100; number++) {
            add("0-1-" + number, 100, false);
        }
        assertThat(stored.writes).isEqualTo(writes);

        add("0-1-100", 101, false);
        assertThat(stored.writes).isEqualTo(writes + 1);
        assertThat(Fingerprint.in(stored).second()).isEqualTo(101);
    }

    @Test
    void aRestartRemembersEachOriginAndWhichOfThemTheNextServerMayLack() {
        add("0-2-2", 100, false); // errant, and delivered
        add("0-1-2", 100, false);
        add("0-3-3", 100, true);
        add("0-1-3", 100, false);

        originHistory = OriginHistory.in(stored).at(MariaDbPosition.parse("0-1-9"));

        assertThat(originHistory.read().gtids())
                .map(Gtid::toString)
                .containsExactlyInAnyOrder("0-1-9", "0-2-2", "0-3-3");
        assertThat(List.of("0-1-9", "0-2-2", "0-3-3"))
                .filteredOn(this::isOptional)
                .containsExactly("0-3-3");
    }

    @Test
    void aSuccessorVouchesForTheOldPrimaryButAnErrantTransactionDoesNot() {
        add("0-2-2", 100, true);
        assertThat(isOptional("0-1-1")).isFalse();

        add("0-2-3", 100, false);
        assertThat(List.of("0-1-1", "0-2-3")).filteredOn(this::isOptional).containsExactly("0-1-1");
    }

    @Test
    void aTransactionWithoutATimeLeavesNoFingerprint() {
        add("0-1-2", 100, false);
        add("0-1-3", 0, false);

        assertThat(Fingerprint.in(stored)).isNull();
    }

    @Test
    void aClustersNumberIsKeptWithoutATime() {
        Fingerprint.ClusterXid xid = new Fingerprint.ClusterXid("cluster", 5);
        originHistory.add(Gtid.parse("0-1-2"), 0, xid, false);
        stored.store(originHistory);

        assertThat(Fingerprint.in(stored)).isEqualTo(new Fingerprint(Gtid.parse("0-1-2"), 0, xid));
    }

    private boolean isOptional(String gtid) {
        return originHistory.isOptionalAfter(Gtid.parse(gtid), 0);
    }

    private void add(String gtid, long second, boolean optional) {
        originHistory.add(Gtid.parse(gtid), second, null, optional);
        stored.store(originHistory);
    }
}
