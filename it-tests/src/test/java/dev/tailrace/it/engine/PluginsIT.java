package dev.tailrace.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The example plugin, built by Maven outside the project, as a user gets it running. */
class PluginsIT {
    private static final String AUDIT = "sinks.out { type = audit, file = audit.txt }";

    private static Path project;
    private static Path jar;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @BeforeAll
    static void buildTheExample() throws IOException {
        project = Scratch.folder("plugin");
        Programs.run(
                "cp",
                "-r",
                Programs.inProject("examples/plugin/pom.xml"),
                Programs.inProject("examples/plugin/src"),
                project);
        Programs.run(
                "env",
                "MAVEN_OPTS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "mvn",
                "--batch-mode",
                "--quiet",
                "--file=" + project.resolve("pom.xml"),
                "-Dmaven.repo.local=" + repositoryWith("binlog-domain", "sink-contract"),
                "package");
        jar = project.resolve("target/audit-sink-1.0.jar");
    }

    @Test
    void theExamplePassesTheWholeContract() {
        assertThat(Programs.text(project.resolve("target/surefire-reports/example.AuditSinkTest.txt")))
                .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 1"); // It takes no markers.
    }

    @OnServers(ServerKind.MARIADB)
    void aJarOnTheClassPathOrInThePluginFolderIsEnough(Database database) throws IOException {
        database.execute("CREATE TABLE t (id INT)");
        Run without = tailrace.configure(database, AUDIT).startCatchingUp();
        assertThat(without.awaitExit()).isEqualTo(2);
        assertThat(without.stderr()).contains("A plugin's jar goes in " + Programs.inProject("plugins"));

        tailrace.environment("TAILRACE_CLASSPATH", jar.toString()).catchUp();
        database.execute("INSERT INTO t VALUES (7)");
        install("audit.jar");
        tailrace.environment("TAILRACE_CLASSPATH", "")
                .configure(database, AUDIT, "plugin-dir = mine")
                .catchUp();

        assertThat(tailrace.folder().resolve("audit.txt"))
                .hasContent(database.server().executedGtids() + " INSERT t [] -> [7]");
    }

    @Test
    void theListGivesOriginsAndKeysAndNamesEachBadPluginWithoutAStackTrace() throws IOException {
        Path installed = install("audit.jar");
        Path damaged = Files.writeString(tailrace.folder().resolve("damaged.jar"), "Not found");
        tailrace.configure("plugin-dir = mine");
        assertThat(tailrace.start("sinks", "-c", "tailrace.conf").awaitSuccess().stdout())
                .contains("audit (" + installed + ")\n  file\n", "http (built in)\n", " signing-secret");

        Run run =
                tailrace.environment("TAILRACE_CLASSPATH", jar + ":" + damaged).start("sinks", "-c", "tailrace.conf");

        assertThat(run.awaitExit()).isEqualTo(2);
        assertThat(run.stdout()).contains("stdout (built in)");
        assertThat(run.stderr().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains(damaged + " cannot be used: it is not a jar"),
                        line -> assertThat(line).contains("'audit' is provided twice: " + jar + " and " + installed));
    }

    @OnServers(ServerKind.MARIADB)
    void ofASinkThatIsNotConfiguredOnlyTheProviderIsLoaded(Database database) throws IOException {
        install("audit.jar");
        tailrace.environment("TAILRACE_JAVA_OPTS", "-Xlog:class+load:file=classes.txt:none")
                .configure(database, "plugin-dir = mine")
                .catchUp();

        List<String> loaded = Files.readAllLines(tailrace.folder().resolve("classes.txt")).stream()
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();
        assertThat(loaded)
                .filteredOn(name -> name.matches("(example|dev\\.tailrace\\.sink(?!\\.stdout))\\..*"))
                .contains("example.AuditSinkProvider", "dev.tailrace.sink.http.HttpSinkProvider")
                .allMatch(name -> name.endsWith("SinkProvider"));
        assertThat(loaded).noneMatch(name -> name.matches("org\\.(apache|msgpack|xerial|yaml)\\..*"));
    }

    private Path install(String name) throws IOException {
        return Files.copy(
                jar, Files.createDirectories(tailrace.folder().resolve("mine")).resolve(name));
    }

    /** The user's repository, seen through links, with only these of our modules installed. */
    private static Path repositoryWith(String... modules) throws IOException {
        Path real = Path.of(System.getProperty("localRepository"));
        Path repository = Scratch.folder("repository");
        try (Stream<Path> groups = Files.list(real)) {
            for (Path group : groups.filter(group -> !group.endsWith("dev")).toList()) {
                Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
            }
        }
        installArtifact(repository, "tailrace", "pom", Programs.inProject("pom.xml"));
        for (String module : modules) {
            Path home = Programs.inProject(module);
            installArtifact(repository, module, "pom", home.resolve("pom.xml"));
            installArtifact(repository, module, "jar", home.resolve("target/" + module + "-" + version() + ".jar"));
        }
        return repository;
    }

    private static void installArtifact(Path repository, String artifact, String type, Path file) throws IOException {
        Path folder = Files.createDirectories(repository.resolve("dev/tailrace/" + artifact + "/" + version()));
        Files.copy(file, folder.resolve(artifact + "-" + version() + "." + type));
    }

    private static String version() {
        return Programs.text(Programs.inProject("pom.xml")).replaceFirst("(?s).*?<version>(.*?)<.*", "$1");
    }
}
