package dev.tailrace.domain.position;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GtidTextTest {
    private static final String U = "3e11fa47-71ca-11e1-9e33-c80aa9429562";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            $                          | '$'                      | then ':' and a number
            $:                         | the end                  | an interval such as 1-5
            $:0                        | '0'                      | from 1 to
            $:010                      | '010'                    | without leading zeros
            $:5-3                      | '5-3'                    | does not end before it starts
            $:5-                       | '5-'                     | from 1 to
            $:1-2-3                    | '1-2-3'                  | an interval such as 1-5
            $:1 2                      | '1 2'                    | an interval such as 1-5
            $:9223372036854775807      | '9223372036854775807'    | to 9223372036854775806
            $:18446744073709551617     | '18446744073709551617'   | to 9223372036854775806
            $:1:tag                    | 'tag'                    | and then ':' and an interval
            $:a-b:1                    | 'a-b'                    | letters, digits and underscores
            $:a23456789012345678901234567890123:1 | 'a23456789012345678901234567890123' | up to 32
            $:1,3e11fa47-71ca:1        | '3e11fa47-71ca'          | a UUID such as
            $:1,0-1-5                  | '0-1-5'                  | a UUID such as
            12345678-71ca-11e1:1       | '12345678-71ca-11e1'     | a UUID such as
            nonsense                   | 'nonsense'               | a UUID such as
            0-1                        | '0-1'                    | domain-server-sequence
            0-1-x                      | '0-1-x'                  | domain-server-sequence
            0-1-2-3                    | '0-1-2-3'                | domain-server-sequence
            0-1-5,$:1                  | '$'                      | domain-server-sequence
            4294967296-1-1             | '4294967296-1-1'         | below 2^32
            0-1-18446744073709551616   | '0-1-18446744073709551616' | below 2^64
            """)
    void badTextIsRefusedWithTheBadPartAndTheExpectedForm(String text, String part, String form) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GtidPosition.parse(text.replace("$", U)))
                .withMessageContainingAll("found " + part.replace("$", U) + " at character", form);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "00000000-0000-0000-0000-000000000001:7",
                "12345678-1234-123a-1234-123456789012:t:7",
                "12345678-1234-7",
                "4294967295-4294967295-18446744073709551615"
            })
    void notationsThatLookAlikeAreToldApart(String text) {
        assertThat(Gtid.parse(text)).hasToString(text);
        assertThat(GtidPosition.parse(text)).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", U + ":1-2", U + ":1:2", "0-1-2,1-1-2"})
    void aSingleGtidIsNeitherNoneNorSeveral(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Gtid.parse(text));
    }

    @Test
    void numbersArePrintedWholeOnEitherSideOfEachPowerOfTwoAndTen() {
        for (long base : new long[] {2, 10}) {
            for (long power = base == 2 ? 4 : base; power <= Long.MAX_VALUE / base; power *= base) {
                String text = U + ":" + "t".repeat(32) + ":" + (power - 1) + "-" + power + ":" + (power * base - 1);
                assertThat(MySqlGtidSet.parse(text)).hasToString(text);
            }
        }
    }

    @Test
    void everyGroupOfFourDigitsIsPrintedRightInEveryPlace() {
        for (long spread : new long[] {1, 1_0001, 1_0001_0001_0001L}) {
            for (int group = 1; group < 10_000; group++) {
                String text = U + ":" + group * spread;
                assertThat(MySqlGtidSet.parse(text)).hasToString(text);
            }
        }
    }

    @Test
    void aGtidRefusesWhatNoServerWrites() {
        UUID uuid = UUID.fromString(U);
        assertThatIllegalArgumentException().isThrownBy(() -> new MySqlGtid(uuid, "", 0));
        assertThatIllegalArgumentException().isThrownBy(() -> new MySqlGtid(uuid, "", Long.MAX_VALUE));
        assertThatIllegalArgumentException().isThrownBy(() -> new MySqlGtid(uuid, "Upper", 1));
        assertThatIllegalArgumentException().isThrownBy(() -> new MariaDbGtid(-1, 1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> new MariaDbGtid(0, 1L << 32, 1));
    }

    @Test
    void anEmptyPositionTakesEitherKindButAFilledOneOnlyItsOwn() {
        GtidPosition mysql = MariaDbPosition.empty().with(Gtid.parse(U + ":1"));
        GtidPosition mariaDb = GtidPosition.parse(" \n").with(Gtid.parse("0-1-5"));

        assertThat(mysql).isEqualTo(MySqlGtidSet.parse(U + ":1"));
        assertThat(mariaDb).isEqualTo(MariaDbPosition.parse("0-1-5"));
        assertThat(mariaDb.containsAll(MySqlGtidSet.empty())).isTrue();
        assertThat(mariaDb.containsAll(mysql)).isFalse();
        assertThat(mysql.containsAll(mariaDb)).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mysql.with(Gtid.parse("0-1-5")))
                .withMessageContaining("is a MySQL GTID set");
    }
}
