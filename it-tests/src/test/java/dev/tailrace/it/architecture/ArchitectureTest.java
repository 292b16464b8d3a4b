package dev.tailrace.it.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/tailrace/it/"))
            .importPackages("dev.tailrace");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void theProductKeepsTheRule(Rules rules) {
        rules.rule.check(PRODUCT);
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedViolationBreaksTheRule(Rules rules) throws IOException {
        switch (rules) {
            case DOMAIN -> plant("domain.row", "org.library");
            case SCHEMA -> plant("schema", "dev.tailrace.source.core");
            case KAFKA_CHECKPOINT -> plant("kafka", "dev.tailrace.engine");
            case TLS -> plant("tls", "dev.tailrace.source.core");
            case FORMAT -> plant("format.rows", "dev.tailrace.client");
            case CLIENT -> plant("client", "dev.tailrace.format");
            case SOURCE_CORE -> plant("source.core.server", "dev.tailrace.source.mysql");
            case SOURCE_MYSQL -> plant("source.mysql", "dev.tailrace.source.mariadb");
            case SOURCE_MARIADB -> plant("source.mariadb", "dev.tailrace.engine");
            case ENGINE -> plant("engine", "dev.tailrace.sink.stdout");
            case JSON -> plant("json", "dev.tailrace.source.core");
            case SQL -> plant("sql.mysql", "dev.tailrace.client");
            case CONTRACT -> plant("contract", "dev.tailrace.json");
            case MIGRATION -> plant("migration", "dev.tailrace.engine");
            case SINKS -> plant("sink.http", "dev.tailrace.engine");
            case CONNECT -> plant("connect", "dev.tailrace.source.core");
            case LAUNCHER -> plant("launcher", "dev.tailrace.source.mysql");
            case SINKS_ARE_INDEPENDENT -> plant("sink.http", "dev.tailrace.sink.stdout");
            case NO_OTHER_MODULES -> plant("utilities", "dev.tailrace.domain");
            case NO_PACKAGE_CYCLES -> {
                plant("engine.pipeline", "dev.tailrace.engine.filter");
                plant("engine.filter", "dev.tailrace.engine.pipeline");
            }
        }
        JavaClasses planted = compile();

        assertThatThrownBy(() -> rules.rule.check(planted))
                .hasMessageContaining("Architecture Violation")
                .hasMessageContaining("Offender");
    }

    /** Writes a class under {@code dev.tailrace} that uses a class of another package. */
    private void plant(String offender, String used) throws IOException {
        write("dev.tailrace." + offender, "Offender", used + ".Used field;");
        write(used, "Used", "");
    }

    private void write(String packageName, String name, String body) throws IOException {
        Path file = Files.createDirectories(folder.resolve(packageName)).resolve(name + ".java");
        Files.writeString(file, "package " + packageName + "; public class " + name + " { " + body + " }");
    }

    private JavaClasses compile() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            String[] arguments = Stream.concat(
                            Stream.of("-proc:none"),
                            files.filter(Files::isRegularFile).map(Path::toString))
                    .toArray(String[]::new);
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                    .isZero();
        }
        return new ClassFileImporter().importPath(folder);
    }
}
