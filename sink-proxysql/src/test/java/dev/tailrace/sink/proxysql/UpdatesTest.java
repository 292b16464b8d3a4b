package dev.tailrace.sink.proxysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MySqlGtid;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class UpdatesTest {
    private static final String A = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final String UNDASHED = A.replace("-", "");

    @Test
    void theStateLineRepeatsTheIdAndWritesBothEndsOfEachInterval() {
        assertThat(stateLine(A.toUpperCase(Locale.ROOT) + ":1-3:7:blue:1-20"))
                .hasValue("ST=" + A + ":1-3," + A + ":7-7\n");
        assertThat(stateLine("0-1-270,4294967295-2-1")).hasValue("ST=0:1-270,4294967295:1-1\n");
    }

    @Test
    void aPositionThatProxySqlCannotUseHasNoStateLine() {
        assertThat(stateLine("")).isEmpty();
        assertThat(stateLine(A + ":blue:1")).isEmpty();
        assertThat(stateLine("0-1-9223372036854775808")).isEmpty();
    }

    @Test
    void anIdIsNamedWhenItChangesAndForANewClient() {
        Updates updates = new Updates(false);

        assertThat(lines(updates, "10-1-5", "10-1-6", "1-1-7")).isEqualTo("I1=10:5\nI2=6\nI1=1:7\n");
        assertThat(lines(updates, "1-2-9223372036854775807", "1-2-9223372036854775808"))
                .isEqualTo("I2=9223372036854775807\n");
        updates.forgetCurrentId();
        assertThat(lines(updates, "1-1-9")).isEqualTo("I1=1:9\n");
    }

    @Test
    void rangesNeverBridgeAGapOrTakeInATag() {
        assertThat(lines(new Updates(true), A + ":4", A + ":5", A + ":blue:6", A + ":7", A + ":2", A + ":3"))
                .isEqualTo("I3=" + UNDASHED + ":4-5\nI4=7\nI4=2-3\n");
    }

    private static Optional<String> stateLine(String position) {
        return StateLine.of(GtidPosition.parse(position)).map(line -> new String(line, US_ASCII));
    }

    private static String lines(Updates updates, String... gtids) {
        for (String gtid : gtids) {
            updates.add(gtid.contains(":") ? MySqlGtid.parse(gtid) : MariaDbGtid.parse(gtid));
        }
        return new String(updates.drain(), US_ASCII);
    }
}
