package dev.tailrace.sink.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.domain.source.TlsSettings;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PostgresErrorsTest {
    @Test
    void aServerWithoutTlsIsNotBlamedOnThePassword() {
        assertThat(rejection("The server does not support SSL."))
                .hasMessageContaining("tls.mode = disabled")
                .hasMessageNotContaining("password");
    }

    @Test
    void aMissingPasswordIsNoReasonToGiveUpTls() {
        assertThat(rejection("The server requested SCRAM-based authentication, but no password was provided."))
                .hasMessageEndingWith("Check the password.")
                .hasMessageNotContaining("tls.mode");
    }

    private static TailraceException rejection(String text) {
        ServerSettings server =
                ServerSettings.of("pg1", 5432, new Login("mirror", ""), TlsSettings.of(SourceSettings.TLS_MODE));
        return PostgresErrors.of(new SQLException(text, "08004"), server);
    }
}
