package dev.tailrace.launcher.gtid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** In these command lines $ stands for a UUID, and _ for the empty argument. */
class GtidCommandTest {
    private static final String U = "3e11fa47-71ca-11e1-9e33-c80aa9429562";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            union $:1-3 $:4:t:1               | $:1-4:t:1
            SUBTRACT $:1-3 $:2                | $:1:3
            subtract $:2 $:1-3                | ''
            intersect $:1-3 $:3-9             | $:3
            contains $:1-3 $:2                | true
            contains $:2 $:1-3                | false
            count _                           | 0
            count $:1-9223372036854775806:t:1-9223372036854775806 | 18446744073709551612
            union 0-1-5,1-1-1 0-2-7           | 0-2-7,1-1-1
            union _ 0-2-7                     | 0-2-7
            intersect 0-1-5,1-1-1 0-2-7       | 0-1-5
            contains 0-2-7 0-1-5              | true
            contains 0-2-7 _                  | true
            """)
    void theResultIsPrintedOnOneLine(String commandLine, String result) {
        assertThat(run(commandLine)).isEqualToNormalizingNewlines(result.replace("$", U) + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            minus $:1 $:1          | [union, subtract, intersect, contains, count]
            union $:1              | takes two sets, but got 1
            count $:1 $:2          | takes one set, but got 2
            union - -              | Only one set can come from standard input
            union $:1 $:x          | B: Bad MySQL GTID set
            contains $:1 0-1-5     | is a MariaDB position, but a MySQL GTID set
            union 0-1-5 $:1        | is a MySQL GTID set, but a MariaDB position
            union 0-1-5 0-2-5      | diverged
            subtract 0-1-5 0-1-3   | Cannot subtract MariaDB positions
            count 0-1-5            | Cannot count MariaDB positions
            """)
    void aMistakeIsExplained(String commandLine, String explanation) {
        assertThatThrownBy(() -> run(commandLine))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(explanation);
    }

    @Test
    void inputPastTheLimitIsRefused() {
        assertThatThrownBy(() -> Operands.read(List.of("-"), new ByteArrayInputStream(new byte[(32 << 20) + 1])))
                .hasMessageContaining("over the limit of 32 MiB");
    }

    @Test
    void aFailedExportIsNotTakenForTheEmptySet() {
        assertThatThrownBy(() -> Operands.read(List.of("-"), new ByteArrayInputStream(new byte[0])))
                .hasMessageContaining("has no bytes");
    }

    private static String run(String commandLine) {
        GtidCommand command = new GtidCommand();
        StringWriter out = new StringWriter();
        new CommandLine(command)
                .setOut(new PrintWriter(out))
                .parseArgs(commandLine.replace("$", U).replace("_", "").split(" ", -1));
        command.call();
        return out.toString();
    }
}
