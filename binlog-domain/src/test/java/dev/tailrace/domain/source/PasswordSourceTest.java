package dev.tailrace.domain.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PasswordSourceTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    @Test
    void aCommandIsToldTheServerAndTheUserAsText() {
        PasswordSource command = PasswordSource.command("cat; echo \" $TAILRACE_USER@$TAILRACE_HOST:$TAILRACE_PORT \"");

        assertThat(passwordFrom(command, LONG)).isEqualTo(" $(id)@db:3307 ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo hunter2; echo hunter2 >&2; exit 3 | true  | ended with status 3
            : hunter2                              | true  | printed nothing
            /missing/hunter2                       | false | a program that is missing
            echo hunter2; echo hunter2             | false | several lines
            printf "hunter2\\377"                  | false | UTF-8
            """)
    void aFailedCommandIsExplainedWithoutItsTextOrOutput(String line, boolean mayPass, String cause) {
        assertThatThrownBy(() -> passwordFrom(PasswordSource.command(line), LONG))
                .isInstanceOf(TailraceException.class)
                .matches(failure -> failure instanceof TransientException == mayPass)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void aCommandThatHangsIsGivenUp() {
        assertThatThrownBy(() -> passwordFrom(PasswordSource.command("sleep 600"), Duration.ofMillis(100)))
                .isInstanceOf(TransientException.class)
                .hasMessageContaining("connect-timeout");
    }

    @Test
    void aFileIsWaitedForWhileItIsMissingOrEmpty(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("token");
        PasswordSource source = PasswordSource.file(file);

        assertThatThrownBy(() -> passwordFrom(source, LONG)).isInstanceOf(TransientException.class);
        Files.createFile(file);
        assertThatThrownBy(() -> passwordFrom(source, LONG)).isInstanceOf(TransientException.class);
        Files.writeString(file, "\ufeff secret \r\n");
        assertThat(passwordFrom(source, LONG)).isEqualTo(" secret ");
    }

    private static String passwordFrom(PasswordSource source, Duration timeout) {
        Login login = new Login("$(id)", "", null, false, source);
        return new ServerSettings("db", 3307, login, TlsSettings.of(SourceSettings.TLS_MODE), 1, timeout, LONG, LONG)
                .currentPassword();
    }
}
