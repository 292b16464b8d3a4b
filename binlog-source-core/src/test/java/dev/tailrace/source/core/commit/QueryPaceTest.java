package dev.tailrace.source.core.commit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class QueryPaceTest {
    private static final long MILLISECOND = 1_000_000;

    private final QueryPace pace = new QueryPace(0);
    private long now;

    @Test
    void quickQueriesStayUnderTheCeiling() {
        assertThat(queriesInASecond(10_000, true)).isEqualTo(2000);
    }

    @Test
    void slowQueriesLeaveTheServerHalfItsTime() {
        assertThat(queriesInASecond(10 * MILLISECOND, true)).isBetween(50, 51);
    }

    @Test
    void aHeldCommitIsAskedAboutLessOftenUntilItMoves() {
        queriesInASecond(10_000, false);

        assertThat(queriesInASecond(10_000, false)).isEqualTo(50);
        assertThat(queriesInASecond(10_000, true)).isEqualTo(2000);
    }

    private int queriesInASecond(long duration, boolean progress) {
        int queries = 0;
        for (long end = now + 1000 * MILLISECOND; now < end; queries++) {
            pace.answered(now, now + duration, progress);
            now += pace.remaining(now);
        }
        return queries;
    }
}
