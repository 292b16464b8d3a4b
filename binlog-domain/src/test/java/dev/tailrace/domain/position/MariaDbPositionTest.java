package dev.tailrace.domain.position;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MariaDbPositionTest {
    @Test
    void eachDomainKeepsItsLastGtidEvenWhenThatIsNotTheLargest() {
        Random random = new Random(1);
        Map<Long, MariaDbGtid> model = new TreeMap<>();
        MariaDbPosition position = MariaDbPosition.empty();
        for (int step = 0; step < 500; step++) {
            MariaDbGtid gtid = new MariaDbGtid(random.nextLong(16) << 28, random.nextLong(1L << 32), random.nextLong());
            MariaDbPosition before = position;
            position = before.with(gtid);
            assertThat(before.gtids()).containsExactlyElementsOf(model.values());

            model.put(gtid.domain(), gtid);
            assertThat(position.gtids()).containsExactlyElementsOf(model.values());
            assertThat(GtidPosition.parse(position.toString()))
                    .isEqualTo(position)
                    .hasSameHashCodeAs(position);
        }
    }

    @Test
    void aPositionContainsEarlierSequenceNumbersOfItsDomains() {
        MariaDbPosition position = MariaDbPosition.parse("7-1-18446744073709551615, 0-1-5");

        assertThat(Stream.of("0-1-5", "0-2-4", "7-1-1", "0-1-6", "0-2-5", "1-1-1")
                        .filter(gtid -> position.contains(Gtid.parse(gtid))))
                .containsExactly("0-1-5", "0-2-4", "7-1-1");
        assertThat(position.containsAll(MariaDbPosition.parse("0-1-4,7-3-9"))).isTrue();
        assertThat(position.containsAll(MariaDbPosition.parse("0-1-4,8-3-9"))).isFalse();
    }

    @Test
    void unionTakesTheFurtherOfEachDomainAndIntersectionTheEarlier() {
        MariaDbPosition a = MariaDbPosition.parse("0-1-5,1-1-9,2-1-1,4-4-4");
        MariaDbPosition b = MariaDbPosition.parse("0-2-7,1-2-3,3-1-1,4-4-4");

        assertThat(a.union(b)).isEqualTo(b.union(a)).hasToString("0-2-7,1-1-9,2-1-1,3-1-1,4-4-4");
        assertThat(a.intersect(b)).isEqualTo(b.intersect(a)).hasToString("0-1-5,1-2-3,4-4-4");
    }

    @Test
    void rivalGtidsInOneDomainAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MariaDbPosition.parse("0-1-5,0-2-7"))
                .withMessageContainingAll("0-1-5", "0-2-7", "gtid_binlog_pos");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MariaDbPosition.parse("0-1-5").union(MariaDbPosition.parse("0-2-5")))
                .withMessageContaining("diverged");
    }
}
