package dev.tailrace.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.MySqlGtidSet;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GtidDumpTest {
    private static final String U = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final String V = "fe11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final int SET_OFFSET = 23;

    @ParameterizedTest
    @ValueSource(
            strings = {"", U + ":1-9223372036854775806", U + ":1-5:7," + V + ":3", U + ":1:a:4:6:b:2," + V + ":b:9"})
    void theCommandEndsInTheSetAsTheServerEncodesIt(String text) {
        assertCarries(MySqlGtidSet.parse(text));
    }

    @Test
    void aSetWithManyGapsIsCarriedWhole() {
        String intervals =
                IntStream.rangeClosed(1, 100_000).mapToObj(i -> ":" + 2 * i).collect(Collectors.joining());

        assertCarries(MySqlGtidSet.parse(U + intervals));
    }

    private static void assertCarries(MySqlGtidSet set) {
        byte[] command = GtidDump.command(set, 7);

        assertThat(Arrays.copyOfRange(command, SET_OFFSET, command.length)).isEqualTo(set.toBinary());
    }
}
