package dev.tailrace.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GtidCommandIT {
    private static final String U = "3e11fa47-71ca-11e1-9e33-c80aa9429562";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @Test
    void aPastedHeadingIsNotTakenForAFile() {
        assertThat(gtid("subtract", "@@gtid_executed\n" + U + ":1-9", U + ":3")
                        .awaitSuccess()
                        .stdout())
                .isEqualTo(U + ":1-2:4-9\n");
    }

    @Test
    void setsTooLongForAnArgumentComeFromAFileAndStandardInput() throws IOException {
        Files.writeString(tailrace.folder().resolve("odd.txt"), "Executed_Gtid_Set: " + everyOther(1));

        Run run = gtid("union", "@odd.txt", "-");
        try (OutputStream in = run.process().getOutputStream()) {
            in.write(("| " + everyOther(2) + " |").getBytes(UTF_8));
        }

        assertThat(run.awaitSuccess().stdout()).isEqualTo(U + ":1-200000\n");
    }

    @Test
    void aMissingFileIsAUsageErrorOfOneLine() {
        Run run = gtid("count", "@missing.txt");

        assertThat(run.awaitExit()).isEqualTo(2);
        assertThat(run.stderr())
                .startsWith("tailrace: A: Cannot read missing.txt")
                .hasLineCount(1);
    }

    private Run gtid(String... arguments) {
        return tailrace.start(
                Stream.concat(Stream.of("gtid"), Stream.of(arguments)).toArray(String[]::new));
    }

    private static String everyOther(int first) {
        return IntStream.range(0, 100_000)
                .mapToObj(i -> U + ":" + (first + 2 * i))
                .collect(Collectors.joining(",\n"));
    }
}
