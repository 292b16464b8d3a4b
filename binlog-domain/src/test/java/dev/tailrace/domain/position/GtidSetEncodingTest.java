package dev.tailrace.domain.position;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.DecodeException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GtidSetEncodingTest {
    private static final String U = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final String UUID_BYTES = U.replace("-", "");
    private static final String PLAIN =
            "0100000000000000" + UUID_BYTES + "0100000000000000" + "0100000000000000" + "0600000000000000";
    private static final String TAGGED =
            "0101000000000001" + UUID_BYTES + "046162" + "0100000000000000" + "0700000000000000" + "0800000000000000";

    @Test
    void onlyASetWithTagsTakesTheTaggedFormat() {
        assertThat(MySqlGtidSet.parse(U + ":1-5").toBinary()).asHexString().isEqualToIgnoringCase(PLAIN);
        assertThat(MySqlGtidSet.parse(U + ":ab:7").toBinary()).asHexString().isEqualToIgnoringCase(TAGGED);
    }

    @Test
    void aSetIsReadFromTheMiddleOfAnEventAndOnlyAtItsExactLength() {
        byte[] event = HexFormat.of().parseHex("ffff" + TAGGED + "ffff");
        int exact = event.length - 4;

        assertThat(MySqlGtidSet.fromBinary(event, 2, exact)).hasToString(U + ":ab:7");
        IntStream.rangeClosed(0, exact + 2)
                .filter(length -> length != exact)
                .forEach(length -> assertThatThrownBy(() -> MySqlGtidSet.fromBinary(event, 2, length))
                        .isInstanceOf(DecodeException.class));
    }

    @Test
    void anyDamagedByteIsRefusedOrReadForExactlyWhatItNowSays() {
        for (String hex : List.of(PLAIN, TAGGED)) {
            for (int damage = 0; damage < hex.length() / 2 * 256; damage++) {
                byte[] bytes = HexFormat.of().parseHex(hex);
                bytes[damage / 256] = (byte) damage;
                try {
                    MySqlGtidSet set = MySqlGtidSet.fromBinary(bytes, 0, bytes.length);
                    assertThat(MySqlGtidSet.parse(set.toString()).toBinary()).isEqualTo(bytes);
                } catch (DecodeException refused) {
                    assertThat(refused).hasMessageStartingWith("A binary GTID set is damaged");
                }
            }
        }
    }
}
