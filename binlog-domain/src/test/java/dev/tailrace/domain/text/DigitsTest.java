package dev.tailrace.domain.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;

class DigitsTest {
    private final Random random = new Random(1);

    @Test
    void numbersOfEveryLengthAreExactWithAndWithoutPadding() {
        for (int round = 0; round < 50_000; round++) {
            long power = Digits.powerOfTen(random.nextInt(Digits.MAX_IN_LONG + 1));
            long value = round % 10 == 0
                    ? power - round % 20 / 10
                    : random.nextLong(round % 2 == 0 ? power : Long.MAX_VALUE);
            String plain = Long.toString(value);
            String padded = "0".repeat(random.nextInt(20)) + plain;

            assertWrites(plain, out -> Digits.write(out, 0, value));
            assertWrites(padded, out -> Digits.writePadded(out, 0, value, padded.length()));
        }
    }

    @Test
    void hexadecimalDigitsAreTheJdks() {
        for (int round = 0; round < 20_000; round++) {
            int bits = random.nextInt();
            int count = 1 + random.nextInt(8);

            assertWrites(HexFormat.of().toHexDigits(bits, count), out -> Digits.writeHex(out, 0, bits, count));
        }
    }

    /** The array has no more room than is promised to be enough. */
    private static void assertWrites(String expected, ToIntFunction<byte[]> writer) {
        byte[] out = new byte[expected.length() + Digits.SLACK];
        assertThat(new String(out, 0, writer.applyAsInt(out), US_ASCII)).isEqualTo(expected);
    }
}
