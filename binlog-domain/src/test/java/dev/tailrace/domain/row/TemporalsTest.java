package dev.tailrace.domain.row;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TemporalsTest {
    private static final DateTimeFormatter MICROS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);

    /** MariaDB's timestamps end in 2106. The years up to 2500 have every kind of leap year. */
    @Test
    void aTimestampOfEveryDayIsSpelledAsTheJdkSpellsIt() {
        Random random = new Random(1);
        byte[] out = new byte[Temporals.MAX_LENGTH];
        for (long day = 0; day < LocalDate.of(2500, 1, 1).toEpochDay(); day++) {
            long second = day * 86_400 + random.nextInt(86_400);
            int micros = random.nextInt(1_000_000);

            assertThat(new String(out, 0, Temporals.writeTimestamp(out, 0, second, micros, 6), US_ASCII))
                    .isEqualTo(MICROS.format(Instant.ofEpochSecond(second, micros * 1000L)));
        }
    }
}
