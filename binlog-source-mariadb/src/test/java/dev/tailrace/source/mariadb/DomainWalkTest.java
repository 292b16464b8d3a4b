package dev.tailrace.source.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.continuity.OriginHistory;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The log is that of server 2. The sink began after 0-1-1, and has read up to 0-1-5. */
class DomainWalkTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        a plain replica            | 0-1-4 0-1-5 0-1-6 0-2-7       | 0-1-5 |       |
        seeded at the position     | 0-1-6 0-1-7                   |       |       |
        seeded there and promoted  | 0-2-6 0-1-7                   |       |       |
        set up before it was seeded| 0-2-1 0-2-2 0-1-6             | 0-2-2 |       |
        seeded later               | 0-1-9                         |       | 0-1-8 |
        seeded later and promoted  | 0-2-9                         |       | 0-2-8 |
        its own numbers hide a gap | 0-2-5 0-2-6 0-2-7 0-1-8       | 0-2-7 | 0-1-7 |
        seeded again in place      | 0-1-5 0-1-6 0-1-9             | 0-1-5 | 0-1-8 |
        a gap before the position  | 0-1-2 0-1-5 0-1-6             | 0-1-5 |       |
        an errant row              | 0-1-4 0-2-5! 0-1-5 0-1-6      | 0-1-5 |       | 0-2-5
        a harmless errant one      | 0-1-4 0-2-5 0-1-5 0-1-6       | 0-1-5 |       |
        an errant row still to come| 0-1-5 0-2-6! 0-1-6            | 0-1-5 |       |
        a row before the start     | 0-2-1! 0-1-5                  | 0-1-5 |       |
        numbering on from its own  | 0-1-4 0-2-5 0-2-90 0-1-5 0-2-91 0-1-92 | 0-1-5 | |
        """)
    void findsWhereToResumeAndWhatWouldBeLost(
            String name, String log, String resumeAfter, String missing, String passedOver) {
        DomainWalk walk = walk(log, false);

        assertThat(Objects.toString(walk.resumeAfter(), null)).isEqualTo(resumeAfter);
        assertThat(HighestGtids.of(walk.missing())).hasToString(Objects.toString(missing, ""));
        assertThat(HighestGtids.of(walk.passedOver())).hasToString(Objects.toString(passedOver, ""));
    }

    @Test
    void theSinksOwnLogMayHaveAGapInItButNotOneBeforeIt() {
        assertThat(walk("0-1-4 0-1-7 0-1-9", true).missing()).isEmpty();
        assertThat(walk("0-1-7 0-1-9", true).missing()).containsExactly(MariaDbGtid.parse("0-1-6"));
    }

    /** A transaction that ends in {@code !} has rows for the sink. */
    private static DomainWalk walk(String log, boolean mayHaveGaps) {
        OriginHistory originHistory = new OriginHistory().at(MariaDbPosition.parse("0-1-1"));
        originHistory.standAt(MariaDbPosition.parse("0-1-5"));
        DomainWalk walk = new DomainWalk(0, originHistory, gtid -> ((MariaDbGtid) gtid).serverId() == 2, mayHaveGaps);
        for (String gtid : log.split(" ", -1)) {
            walk.next(MariaDbGtid.parse(gtid.replace("!", "")), gtid.endsWith("!"));
        }
        return walk;
    }
}
