package dev.tailrace.launcher.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Help.Ansi;

class InitAnswersTest {
    private static final List<String> DATABASES = List.of("1", "a.b", "my shop", "shop");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALL              | *.*
            1                | 1.*
            4, 2             | shop.*;a\\.b.*
            4 shop new_*     | shop.*;new_*.*
            my shop, a.b     | my\\ shop.*;a\\.b.*
            shop.orders,     | shop.orders
            """)
    void databasesAreChosenByNumberNameOrPattern(String answer, String patterns) {
        assertThat(SinkQuestions.patterns(answer, DATABASES)).containsExactly(patterns.split(";", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "5", ",", "shop%", "a.b.c"})
    void aChoiceThatWouldMatchNothingIsRefused(String answer) {
        assertThatThrownBy(() -> SinkQuestions.patterns(answer, DATABASES)).isInstanceOf(ConfigurationException.class);
    }

    @Test
    void aSettingIsTextUnlessItIsQuotedOrAList() {
        Block block = new Block();

        List.of("url=https://a/b?c=#${d}", "tls.ca = \"a b\"", "exclude=[\"a.*\", \"b.*\"]", "listen=[::1]:6020")
                .forEach(block::assign);

        assertThat(block.values())
                .isEqualTo(Map.of(
                        "url", "https://a/b?c=#${d}",
                        "tls.ca", "a b",
                        "exclude", List.of("a.*", "b.*"),
                        "listen", "[::1]:6020"));
    }

    @Test
    void goingWithoutTlsHoldsOnlyForTheServerThatWasAskedAbout() {
        Block block = new Block().set("host", "localhost");
        block.setForThisServer("tls.mode", "disabled");
        block.assign("user = cdc");
        assertThat(block.values()).containsKey("tls.mode");

        block.assign("host = db1");

        assertThat(block.values()).containsOnlyKeys("host", "user");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2", "password=hunter2", "a=[hunter2 ${x}]", "a b=hunter2"})
    void aBadSettingIsRefusedWithoutBeingRepeated(String setting) {
        assertThatThrownBy(() -> new Block().assign(setting))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            STDOUT   | yes
            KAFKA    | k1:9092, k2:9092;;
            HTTP     | ;https://example.com/changes;no
            PROXYSQL | 127.0.0.1:6020
            """)
    void theAnswersForASinkGiveAFileThatLoadsWithItsPassword(SinkKind kind, String answers, @TempDir Path folder) {
        BufferedReader keys = new BufferedReader(new StringReader(answers.replace(';', '\n') + "\n"));
        Block sink = new Block();
        new SinkQuestions(new Dialogue(keys, new PrintWriter(Writer.nullWriter()), Ansi.OFF), sink).details(kind);
        Destination destination = new Destination(folder.resolve("my \"own\".conf"));
        Block source = new Block().set("user", "cdc");
        source.setPassword(" a\"${b} ");

        destination.write(new Draft(destination, source, kind, sink).files());

        assertThat(Configuration.load(destination.file()).sinks())
                .extracting(SinkConfiguration::name)
                .containsExactly(kind.sinkName());
        assertThat(destination.sourcePassword()).content().isEqualTo(" a\"${b} \n");
    }
}
