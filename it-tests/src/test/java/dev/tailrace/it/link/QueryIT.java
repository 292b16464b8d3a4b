package dev.tailrace.it.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.schema.sql.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

class QueryIT {
    private static final TlsSettings PLAIN = TlsSettings.of(TlsSettings.Mode.DISABLED);

    @OnEachFlavour
    void namesAndValuesStayWhatTheyAreUnderAnySqlMode(Server server) {
        String text = "a'b\"c\\d`e\0\ud83d\ude00";
        try (Connection connection = Links.open(server.port(), Links.ROOT, PLAIN)) {
            for (String mode : List.of("", "ANSI_QUOTES,NO_BACKSLASH_ESCAPES")) {
                connection.execute("SET sql_mode = " + Sql.literal(mode));
                String name = Sql.identifier("a`b\"\\'");

                assertThat(connection.query("SELECT " + name + ", NULL, " + Sql.literal("") + " FROM (SELECT "
                                + Sql.literal(text) + " AS " + name + ") t"))
                        .containsExactly(Arrays.asList(text, null, ""));
            }
        }
    }

    @OnServers(ServerKind.MARIADB)
    void answersSurviveFullPacketsAndWrappingSequenceNumbers(ServerKind kind) {
        try (Server server = Servers.start(kind, "--max-allowed-packet=64M");
                Connection connection = Links.open(server.port(), Links.ROOT, Links.verified())) {
            // With its length in front, the first value fills a packet exactly; the second starts like an end marker.
            for (int length : new int[] {0xFF_FFFF - 4, 1 << 24}) {
                assertThat(connection.value("REPEAT('x', " + length + ")")).hasSize(length);
            }
            assertThat(connection.value("LENGTH('" + "x".repeat(17_000_000) + "')"))
                    .isEqualTo("17000000");
            assertThat(connection.query("SELECT seq FROM mysql.seq_1_to_1000")).hasSize(1000);
        }
    }

    @OnEachVersion
    void queriesSentTogetherEachGetTheirOwnAnswerOrRefusal(Server server) {
        List<Integer> numbers = IntStream.range(0, 450).boxed().toList();
        Set<Integer> bad = Set.of(0, 1, 7, 207, 449);
        List<String> outcomes = new ArrayList<>();
        try (Connection connection = Links.open(server.port(), Links.ROOT, PLAIN)) {
            connection.queryEach(
                    numbers,
                    number -> "SELECT " + number + (bad.contains(number) ? " FROM mysql.missing" : ""),
                    (number, rows) -> outcomes.add(number + "=" + rows.get(0).get(0)),
                    (number, error) -> outcomes.add(number + " refused"));

            assertThatThrownBy(() -> connection.query("SELECT 1; SELECT 2")).isInstanceOf(ServerErrorException.class);
        }
        assertThat(outcomes)
                .isEqualTo(numbers.stream()
                        .map(n -> n + (bad.contains(n) ? " refused" : "=" + n))
                        .toList());
    }

    @OnEachFlavour
    void aRefusedStatementIsFinalAndAKilledSessionMayPass(Server server) {
        try (Connection connection = Links.open(server.port(), Links.ROOT, PLAIN)) {
            assertThatThrownBy(() -> connection.query("SELECT * FROM mysql.missing"))
                    .isInstanceOfSatisfying(
                            ServerErrorException.class,
                            error -> assertThat(error.code()).isEqualTo(1146));

            server.execute("KILL " + connection.value("CONNECTION_ID()"));

            assertThatThrownBy(() -> connection.value("1")).isInstanceOf(TransientException.class);
        }
    }
}
