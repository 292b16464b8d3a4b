package dev.tailrace.it.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's configuration loads, its Java compiles and its JSON parses. */
class SamplesTest {
    /** Beneath each page's first block. A later block adds to the earlier ones, as it would in the reader's file. */
    private static final String LEAST_CONFIGURATION = """
            source.user = cdc
            sinks.out.type = stdout
            plugin-dir = plugins
            """;

    private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\{(?:[A-Z_]+|file\\.\"[^\"]+\")}");
    private static final Pattern CURL_BODY = Pattern.compile(" -d '([^']+)'");

    /** Around each Java block: the imports, and the variables that the prose takes as given. */
    private static final String JAVA_FILE = """
            import static org.assertj.core.api.Assertions.*;
            import dev.tailrace.domain.change.*;
            import dev.tailrace.domain.position.*;
            import dev.tailrace.domain.sink.*;
            import dev.tailrace.domain.source.*;
            import dev.tailrace.engine.*;
            import dev.tailrace.engine.rules.Rule;
            import dev.tailrace.it.*;
            import dev.tailrace.it.product.*;
            import dev.tailrace.it.server.*;
            import java.math.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            import org.junit.jupiter.api.*;
            abstract class %s implements ChangeSink {
                Login login;
                TlsSettings tls;
                java.io.InputStream in;
                String uuid;
                %s
            }
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void provideWhatTheSamplesName() throws IOException {
        Files.copy(Authority.shared().certificate(), folder.resolve("ca.pem"));
        Files.writeString(folder.resolve("secret"), "whsec_" + "c2VjcmV0".repeat(6));
        Files.writeString(folder.resolve("orders.sql"), "");

        Path plugin = Programs.inProject("examples/plugin/src/main");
        Path classes = folder.resolve("classes");
        Path jar = Files.createDirectory(folder.resolve("plugins")).resolve("audit.jar");
        compile(classes, List.of(plugin.resolve("java/example/AuditSinkProvider.java")));
        runTool("jar", Stream.of("-cf", jar, "-C", classes, ".", "-C", plugin.resolve("resources"), "."));
    }

    static Stream<Page> pagesWithConfiguration() {
        return Page.all().stream().filter(page -> !page.blocks("hocon").isEmpty());
    }

    @ParameterizedTest
    @MethodSource("pagesWithConfiguration")
    void everyConfigurationLoadsAndItsSinksAreBuilt(Page page) {
        StringBuilder hocon = new StringBuilder(LEAST_CONFIGURATION);
        for (String block : page.blocks("hocon")) {
            if (block.startsWith("sources")) {
                hocon.append("source = null\n");
            }
            // Each variable and each secret's file becomes the one secret that exists here.
            hocon.append(SUBSTITUTION.matcher(block).replaceAll(Matcher.quoteReplacement("${file.\"secret\"}")));

            assertThatCode(() -> load(hocon.toString()))
                    .as("%s:%n%s", page, block)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void thePackagedConfigurationLoadsAsItIsAndWithItsSuggestionsTaken() throws IOException {
        String sample = Programs.text(Programs.inProject("distribution/src/etc/tailrace.conf"));
        String uncommented = sample.replaceAll("(?m)^ *# ( *[a-z.-]+ [={].*|})$", "$1");

        assertThat(load(sample).sinks()).extracting(SinkConfiguration::name).containsExactly("out");
        // The two suggestions for TLS are alternatives.
        assertThat(load(uncommented.replace("/etc/tailrace/ca.pem", "ca.pem").replace("tls.mode = disabled", ""))
                        .sinks())
                .extracting(SinkConfiguration::name)
                .containsExactlyInAnyOrder("out", "hook");
    }

    @Test
    void everyJavaBlockCompiles() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String block : page.blocks("java")) {
                if (block.startsWith("package ")) {
                    continue; // A whole file, which PackagesIT builds as its page says.
                }
                String name = page.toString().replaceAll("\\W", "_") + sources.size();
                boolean declares = block.startsWith("class ") || block.startsWith("@");
                String member = declares ? block : "void sample() throws Exception {\n" + block + "}";
                sources.add(Files.writeString(folder.resolve(name + ".java"), JAVA_FILE.formatted(name, member)));
            }
        }

        compile(folder.resolve("samples"), sources);
    }

    @Test
    void theManualsPluginIsTheExampleThatPassesTheContract() {
        assertThat(Programs.inProject("examples/plugin/src/main/java/example/AuditSinkProvider.java"))
                .hasContent(Page.at(Programs.inProject("docs/plugins.md"))
                        .blocks("java")
                        .get(0));
    }

    @Test
    void everyJsonBlockAndRequestBodyIsOneObject() {
        Stream<String> blocks = Page.all().stream().flatMap(page -> page.blocks("json").stream());
        Stream<String> bodies = Page.all().stream()
                .flatMap(page -> page.blocks("sh").stream())
                .flatMap(block -> CURL_BODY.matcher(block).results())
                .map(body -> body.group(1));

        assertThat(Stream.concat(blocks, bodies).map(json -> Unchecked.get(() -> Run.JSON.readTree(json))))
                .isNotEmpty()
                .allMatch(JsonNode::isObject);
    }

    private static Configuration load(String hocon) throws IOException {
        return Configuration.load(Files.writeString(folder.resolve("tailrace.conf"), hocon));
    }

    private static void compile(Path classes, List<Path> sources) {
        Stream<Object> options = Stream.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes);
        runTool("javac", Stream.concat(options, sources.stream()));
    }

    private static void runTool(String name, Stream<Object> arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int status = ToolProvider.findFirst(name)
                .orElseThrow()
                .run(writer, writer, arguments.map(String::valueOf).toArray(String[]::new));
        assertThat(status).as("%s", output).isZero();
    }
}
