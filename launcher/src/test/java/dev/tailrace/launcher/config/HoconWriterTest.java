package dev.tailrace.launcher.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoconWriterTest {
    @ParameterizedTest
    @ValueSource(strings = {"shop.*", "${HOME}", "a\"\n} b = 1 #", "back\\slash", "true", " é ", "include = 1"})
    void textIsReadBackAsItWasWritten(String text, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a \"b\".password"), "secret\n");
        HoconWriter writer = new HoconWriter()
                .comment(text.repeat(30))
                .open("sink")
                .set("tls.ca", text)
                .set("include", List.of(text, 7))
                .setFromFile("password", "a \"b\".password")
                .close();

        Path file = Files.writeString(folder.resolve("tailrace.conf"), writer.toString());

        assertThat(HoconFile.parse(file).root().unwrapped())
                .isEqualTo(Map.of(
                        "sink", Map.of("tls", Map.of("ca", text), "include", List.of(text, 7), "password", "secret")));
    }
}
