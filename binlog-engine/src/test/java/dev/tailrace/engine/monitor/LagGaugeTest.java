package dev.tailrace.engine.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.LogHead;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.engine.monitor.HeadWatch.Sighting;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LagGaugeTest {
    /** Decades from this machine's. */
    private static final long SERVER_CLOCK = 1_000_000_000;

    private static final String UUID = "85c17137-4258-11e8-8090-0242ac130002";
    private static final Lag LEVEL = new Lag(0, 0);

    private final SinkMeter meter = new SinkMeter("out");
    private final LagGauge gauge = new LagGauge(meter);
    private long now = System.nanoTime();

    @BeforeEach
    void connect() {
        meter.connectedTo("db:3306", "a");
    }

    @Test
    void aSinkThatHasEverythingStaysLevelHoweverOldThatIs() {
        commitAndHandOver(SERVER_CLOCK - 86_400);
        meter.acknowledged(List.of(), List.of(), 100, now);
        meter.reached(at("0-1-5", 500));

        assertThat(lagAfter(3600, at("0-1-5", 500))).isEqualTo(LEVEL);
    }

    @Test
    void theFirstLookAtABacklogGivesItsAgeByTheServersClock() {
        meter.reached(at("0-1-5", 500));
        commitAndHandOver(SERVER_CLOCK - 7201);
        commitAndHandOver(SERVER_CLOCK - 61);

        assertThat(lagAfter(0, at("0-1-9,1-1-3", 900))).isEqualTo(new Lag(7200, 7));
        meter.acknowledged(List.of(), List.of(), 100, now);
        assertThat(lagAfter(0, at("0-1-9,1-1-3", 900)).seconds()).isEqualTo(60);
    }

    @Test
    void aStampFromTheFutureHidesNoStall() {
        meter.reached(at("0-1-5", 500));
        commitAndHandOver(SERVER_CLOCK + 86_400);
        now = System.nanoTime();

        assertThat(lagAfter(30, at("0-1-6", 600)).seconds()).isCloseTo(30, within(5.0));
    }

    @Test
    void whatWasNeverReadAgesFromWhenItWasFirstSeen() {
        meter.reached(at(UUID + ":1-5", 500));
        for (int last = 6; last < 1006; last++) {
            lagAfter(1, at(UUID + ":1-" + last, last * 100));
        }

        assertThat(lagAfter(1, at(UUID + ":1-1005", 100_500))).isEqualTo(new Lag(1000, 1000));
        meter.reached(at(UUID + ":1-1005", 100_500));
        assertThat(lagAfter(1, at(UUID + ":1-1005", 100_500))).isEqualTo(LEVEL);
    }

    @Test
    void withoutGtidsTheCountIsUnknownUntilTheSinkIsLevel() {
        meter.reached(at(null, 4));
        lagAfter(0, at(null, 157));

        assertThat(lagAfter(2, at(null, 157))).isEqualTo(new Lag(2, Double.NaN));
        meter.sawEndOfLog(at(null, 157));
        assertThat(lagAfter(1, at(null, 157))).isEqualTo(LEVEL);
    }

    @Test
    void theEndOfTheLogCountsOnlyOnceTheSinkHasWhatWasRead() {
        meter.reached(at("0-1-5", 500));
        commitAndHandOver(SERVER_CLOCK);
        meter.sawEndOfLog(at(null, 600));

        assertThat(lagAfter(1, at("0-1-6", 600)).transactions()).isEqualTo(1);
    }

    @Test
    void anotherServersOffsetsProveNothing() {
        meter.reached(new Position(GtidPosition.parse("0-1-5"), new FilePosition("binlog.000099", 4), "b"));

        assertThat(lagAfter(0, at("0-1-7", 700)).transactions()).isEqualTo(2);
    }

    @Test
    void aDisconnectedSinkIsNeverLevel() {
        meter.reached(at("0-1-5", 500));
        assertThat(gauge.measure(null, now)).isEqualTo(new Lag(Double.NaN, Double.NaN));

        meter.disconnected();
        now = meter.link.downSince().orElseThrow();

        assertThat(lagAfter(20, at("0-1-5", 500))).isEqualTo(new Lag(20, Double.NaN));
        assertThat(gauge.measure(null, now)).isEqualTo(new Lag(20, Double.NaN));
    }

    private void commitAndHandOver(long commitTime) {
        meter.read(new Transaction(null, new FilePosition("binlog.000001", 4), 1, commitTime));
        meter.handedOver(List.of(), 100);
    }

    private Lag lagAfter(long seconds, Position end) {
        now += TimeUnit.SECONDS.toNanos(seconds);
        LogHead head = new LogHead(end, new ServerVersion(true, 101100), Instant.ofEpochSecond(SERVER_CLOCK));
        return gauge.measure(new Sighting(head, now), now);
    }

    private static Position at(@Nullable String gtids, long offset) {
        return new Position(
                gtids == null ? null : GtidPosition.parse(gtids), new FilePosition("binlog.000001", offset), "a");
    }
}
