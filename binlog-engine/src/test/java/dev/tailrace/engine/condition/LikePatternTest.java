package dev.tailrace.engine.condition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LikePatternTest {
    private static final List<String> CHARACTERS = List.of("a", "a", "b", "é", "€", "😀");

    private final Random random = new Random(1);

    /** Patterns are made from their values, so that long ones, which span several words of states, often match. */
    @Test
    void itAgreesWithARegularExpression() {
        int matched = 0;
        for (int round = 0; round < 5000; round++) {
            int length = random.nextInt(round % 2 == 0 ? 6 : 120);
            StringBuilder value = new StringBuilder();
            StringBuilder pattern = new StringBuilder();
            for (int i = 0; i < length; i++) {
                String next = character();
                value.append(next);
                pattern.append(
                        switch (random.nextInt(length + 5)) {
                            case 0, 1 -> "%";
                            case 2 -> random.nextBoolean() ? "" : next + character();
                            default -> random.nextInt(5) == 0 ? "_" : next;
                        });
            }
            boolean expected = value.toString()
                    .matches(pattern.toString().replace("%", ".*").replace('_', '.'));

            assertThat(matches(pattern.toString(), value.toString()))
                    .as("%s LIKE %s", value, pattern)
                    .isEqualTo(expected);
            matched += expected ? 1 : 0;
        }
        assertThat(matched).isBetween(1000, 4500);
    }

    @Test
    void aPatternThatWouldMakeARegularExpressionBacktrackEnds() {
        assertThat(matches("%a".repeat(499) + "%b", "a".repeat(100_000))).isFalse();
    }

    @Test
    void anEscapeAtTheEndStandsForItself() {
        assertThat(matches("a\\", "a\\")).isTrue();
        assertThat(matches("a\\", "a")).isFalse();
    }

    private String character() {
        return CHARACTERS.get(random.nextInt(CHARACTERS.size()));
    }

    private static boolean matches(String pattern, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        return new LikePattern(pattern.getBytes(UTF_8), '\\', true).matches(bytes, 0, bytes.length);
    }
}
