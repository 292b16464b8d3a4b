package dev.tailrace.launcher.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesTest {
    private static final String TWO = """
            sources { eu { user = cdc, server-id = 10 }, us { user = cdc, server-id = 20 } }
            sinks.out.type = stdout
            """;
    private static final String KAFKA =
            "sinks.k { type = kafka, bootstrap-servers = \"127.0.0.1:1\", server-name = s, ";
    private static final String SPACES =
            "sinks.t { type = tarantool, mappings = [{ database = d, table = t, columns = [id], ";

    @TempDir
    Path folder;

    @Test
    void aSinkTakesEverySourceUnlessItListsSomeAndTheFormerSingleSourceKeepsItsNames() throws IOException {
        Configuration configuration = load("sinks.b { type = stdout, sources = [us] }, sources.eu.was-source = true");

        assertThat(configuration.sinks())
                .extracting(SinkConfiguration::label)
                .containsExactly("b@us", "out@eu", "out@us");
        assertThat(configuration.sinks()).extracting(SinkConfiguration::name).containsExactly("b@us", "out", "out@us");
        assertThat(serverIds(configuration)).containsExactly(20L, 11L, 21L);
        assertThat(configuration.sink("b").label()).isEqualTo("b@us");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "source.user = cdc | sources takes the place of source",
                "sources.EU.user = cdc | sources.EU needs a name of",
                "sources.idle { user = cdc, port = 0 }, sinks.out.sources = [eu] | sources.idle.port must be",
                "sources.eu.was-source = true, sources.us.was-source = true | is true of eu too",
                "sinks.out.sources = [asia] | sinks.out.sources must list some of eu, us",
                "sinks.out.sources = [] | sinks.out.sources must list some of eu, us",
                "sinks.\"a@b\".type = stdout | with @ in its name",
                "sinks.out.start.gtid = \"0-1-5\" | sinks.out.start names a place in one server's log",
                "sinks.f { type = proxysql, listen = 6020 } | sinks.f.sources must name one source",
                "sinks.h { type = http, url = \"http://127.0.0.1\", dead-letter = d } | dead-letter would be shared",
                KAFKA + "topic = \"{table}\" } | sinks.k.topic would be shared",
                KAFKA + "topic = \"{source}{table}\" } | could give two sources one topic",
                KAFKA + "statement-topic = ddl } | statement-topic would be shared",
                KAFKA + "topics = [{ database = d, table = t, topic = x }] } | topics[0].topic would be shared",
                SPACES + "space = t }] } | mappings[0].space would be shared",
                SPACES + "space = \"{source}_t\", insert-call = f }] } | insert-call would be shared"
            })
    void whatWouldMixTwoSourcesIsRefused(String hocon, String error) {
        assertThatThrownBy(() -> load(hocon))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(error);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "# nothing | ''",
                "sources.us.password = other | out@us",
                "sources.asia.user = cdc | out@asia",
                "sinks.out.sources = [eu] | ''",
                "sinks.out.format = maxwell | out@eu out@us",
                "sink-defaults.retry.max-retries = 3 | out@eu out@us",
                "sinks.a { type = stdout, sources = eu } | a@eu"
            })
    void aReloadFindsJustThePipelinesThatChanged(String hocon, String changed) throws IOException {
        List<SinkConfiguration> before = load("").sinks();

        assertThat(String.join(
                        " ",
                        load(hocon).sinks().stream()
                                .filter(sink -> before.stream().noneMatch(sink::isSameAs))
                                .map(SinkConfiguration::label)
                                .toList()))
                .isEqualTo(changed);
    }

    @Test
    void aChangedDefaultRuleReachesASinkWithRulesOfItsOwnAndAnOverriddenDefaultDoesNot() throws IOException {
        String own = "sinks.out { ack-timeout = 1 s, rules = [{ table = d.t, drop = [a] }] }\n";
        SinkConfiguration before = load(own).sink("out@eu");

        assertThat(load(own + "sink-defaults.rules = [{ table = d.t, drop = [b] }]")
                        .sink("out@eu")
                        .isSameAs(before))
                .isFalse();
        assertThat(load(own + "sink-defaults.ack-timeout = 2 s").sink("out@eu").isSameAs(before))
                .isTrue();
    }

    @Test
    void aSinkThatAReloadAddsTakesNoServerIdThatIsInUse() throws IOException {
        List<SinkConfiguration> running = load("").sinks();

        assertThat(serverIds(Configuration.load(write("sinks.a.type = stdout"), running)))
                .containsExactly(11L, 21L, 10L, 20L);
    }

    private static List<Long> serverIds(Configuration configuration) {
        return configuration.sinks().stream()
                .map(sink -> ((SinkConfiguration.Changes) sink)
                        .servers()
                        .members()
                        .get(0)
                        .serverId())
                .toList();
    }

    private Configuration load(String more) throws IOException {
        return Configuration.load(write(more));
    }

    private Path write(String more) throws IOException {
        return Files.writeString(folder.resolve("t.conf"), TWO + more);
    }
}
