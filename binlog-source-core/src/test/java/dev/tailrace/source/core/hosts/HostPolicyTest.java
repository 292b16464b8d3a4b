package dev.tailrace.source.core.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.check.ReplicaFilters;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.flavour.GtidState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The servers are listed in order of their ids, one look is taken each second, and the patience is five. */
class HostPolicyTest {
    private static final TableFilter ALL = new TableFilter() {
        @Override
        public boolean admits(TableName table) {
            return true;
        }

        @Override
        public boolean admitsAnyIn(String database) {
            return true;
        }
    };

    private final HostPolicy policy = new HostPolicy(List.of("1", "2", "3"), ALL, Duration.ofSeconds(5));
    private int second;

    @Test
    void aPrimaryIsNotLeftForAReplicasErrantTransactions() {
        assertThat(looks(20, primary(2, "0-2-5"), replica(1, "0-2-5,0-1-6", null)))
                .containsOnly("Stay");
    }

    @Test
    void aReplicaThatKeepsUpAMomentLateIsNotLeft() {
        for (int number = 1; number < 20; number++) {
            assertThat(looks(1, replica(1, "0-2-" + number, null), primary(2, "0-2-" + (number + 2))))
                    .containsOnly("Stay");
        }
    }

    @Test
    void aReplicaThatWasSeededAfterAnOldPrimarysTimeCanReplaceOneThatRemembersIt() {
        assertThat(looks(2, replica(1, "0-8-3,0-9-5", "has stopped"), replica(2, "0-9-7", null)))
                .endsWith("Leave");
    }

    @Test
    void anOldPrimaryThatWasSeededAgainIsNotBehindForItsOwnOldTransactions() {
        assertThat(looks(20, replica(2, "0-2-1,0-9-7", null), replica(3, "0-2-4,0-9-7", null)))
                .containsOnly("Stay");
    }

    @Test
    void aHostThatRefusedTheSinkIsTriedEverMoreSeldom() {
        List<String> verdicts = looks(40, replica(2, "0-1-5", "has stopped"), primary(1, "0-1-9"));

        assertThat(IntStream.range(0, 40).filter(look -> verdicts.get(look).equals("Leave")))
                .containsExactly(1, 6, 16, 36);
        assertThat(verdicts.subList(1, 40)).containsOnly("Leave", "Stalled");
    }

    @Test
    void aSinkDoesNotGoStraightBackToTheHostThatItLeft() {
        assertThat(looks(6, replica(1, "0-3-5", null), replica(2, "0-3-9", null)))
                .endsWith("Stay", "Leave");
        policy.follow(replica(2, "0-3-9", null));

        assertThat(looks(5, replica(2, "0-3-9", null), replica(1, "0-3-9", null)))
                .containsExactly("Stay", "Stay", "Stay", "Stay", "Leave");
    }

    @Test
    void ofTwoDivergedPrimariesOnlyTheOneThatIsNoLongerWrittenToIsStalled() {
        assertThat(looks(10, primary(1, "0-1-6"), primary(2, "0-1-5,0-2-6"))).containsOnly("Stay");
        assertThat(looks(1, primary(1, "0-1-6"), primary(2, "0-1-5,0-2-7"))).containsOnly("Stalled");
        assertThat(looks(1, primary(1, "0-1-7"), primary(2, "0-1-5,0-2-8"))).containsOnly("Stay");
    }

    private List<String> looks(int count, HostStatus followed, HostStatus peer) {
        List<String> verdicts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            verdicts.add(policy.judge(followed, List.of(peer), TimeUnit.SECONDS.toNanos(second++))
                    .getClass()
                    .getSimpleName());
        }
        return verdicts;
    }

    private static HostStatus primary(int id, String gtids) {
        return standing(id, gtids, false, null);
    }

    private static HostStatus replica(int id, String gtids, String trouble) {
        return standing(id, gtids, true, trouble);
    }

    private static HostStatus standing(int id, String text, boolean hasSource, String trouble) {
        List<Gtid> gtids = Stream.of(text.split(",")).map(Gtid::parse).toList();
        List<Gtid> own = gtids.stream()
                .filter(gtid -> ((MariaDbGtid) gtid).serverId() == id)
                .toList();
        String name = String.valueOf(id);
        return new HostStatus(
                name,
                name,
                name,
                new GtidState(null, gtids, List.of()),
                HighestGtids.of(gtids),
                HighestGtids.of(own),
                hasSource,
                null,
                hasSource,
                trouble,
                false,
                new ReplicaFilters(List.of()));
    }
}
