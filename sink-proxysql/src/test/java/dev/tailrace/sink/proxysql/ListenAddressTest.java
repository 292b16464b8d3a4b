package dev.tailrace.sink.proxysql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListenAddressTest {
    @ParameterizedTest
    @CsvSource({"6020, 0.0.0.0:6020", "127.0.0.1:1, 127.0.0.1:1", "[::1]:65535, [0:0:0:0:0:0:0:1]:65535"})
    void aPortAloneMeansEveryIpv4Address(String text, String address) {
        assertThat(ListenAddress.parse(text).orElseThrow()).hasToString(address);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "0",
                "65536",
                ":6020",
                "localhost:6020",
                "127.1:6020",
                "256.0.0.1:1",
                "::1:6020",
                "[::1]",
                "[1::2::3]:1"
            })
    void namesAndMalformedAddressesAreRefused(String text) {
        assertThat(ListenAddress.parse(text)).isEmpty();
    }
}
