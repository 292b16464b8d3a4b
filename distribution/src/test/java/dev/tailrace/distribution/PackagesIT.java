package dev.tailrace.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.it.feed.FeedClient;
import dev.tailrace.it.manual.Page;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Unpacks the packages outside the checkout, mostly into a folder with a space in its name, and runs them there. */
class PackagesIT {
    private static final String PACKAGE = System.getProperty("package");
    private static final String JAVA = System.getProperty("other.java", System.getProperty("java.home"));
    private static final Path LOGROTATE = Path.of("/usr/sbin/logrotate");
    private static final String DEBIANS_OWN = ".*/(copyright|changelog\\.gz|lintian/.*)";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    final Path root = tailrace.folder().resolve("my software");

    @BeforeEach
    void createRoot() throws IOException {
        Files.createDirectory(root);
    }

    @Test
    void theDebsSampleConfigurationDeliversChanges() throws IOException {
        Programs.run("dpkg-deb", "--extract", PACKAGE + ".deb", root);

        deliversAChange(root.resolve("usr/bin/tailrace"), root.resolve("etc/tailrace/tailrace.conf"));
    }

    @Test
    void theManualsPluginBuildsAgainstTheDebsApiAndGetsChanges() throws IOException {
        Programs.run("dpkg-deb", "--extract", PACKAGE + ".deb", root);
        Path home =
                Files.move(root.resolve("usr/lib/tailrace"), tailrace.folder().resolve("home"));
        Page page = Page.at(root.resolve("usr/share/doc/tailrace/docs/plugins.md"));
        Files.writeString(
                tailrace.folder().resolve("AuditSinkProvider.java"),
                page.blocks("java").get(0));
        String build = page.blocks("sh").get(0).replace("/usr/lib/tailrace", home.toString());

        assertThat(start(Path.of("/bin/sh"), "-ec", build).awaitSuccess().stderr())
                .isEmpty();

        try (Database database = Servers.shared(ServerKind.MARIADB).newDatabase()) {
            database.execute("CREATE TABLE orders (id INT PRIMARY KEY)");
            tailrace.configure(database.server(), page.blocks("hocon").get(0));
            catchUp(home.resolve("bin/tailrace"));
            database.execute("INSERT INTO orders VALUES (7)");
            catchUp(home.resolve("bin/tailrace"));

            assertThat(tailrace.folder().resolve("audit.txt"))
                    .hasContent(database.server().executedGtids() + " INSERT orders [] -> [7]");
        }
        try (FileSystem javadoc = FileSystems.newFileSystem(home.resolve("api/binlog-domain-javadoc.jar"))) {
            assertThat(Files.readString(javadoc.getPath("dev/tailrace/domain/sink/ChangeSink.html")))
                    .contains("once the batch is durable");
        }
    }

    /** The service keeps its file open, so what it writes before its restart must stay in the renamed one. */
    @Test
    void logrotateRenamesTheServicesOutputAndRestartsIt() throws IOException {
        assumeInstalled(LOGROTATE);
        Programs.run("dpkg-deb", "--extract", PACKAGE + ".deb", root);
        String packaged = Files.readString(root.resolve("lib/systemd/system/tailrace.service"))
                .replaceFirst("(?s).*StandardOutput=append:(\\S+).*", "$1");
        Path output = Files.writeString(tailrace.folder().resolve("stdout.jsonl"), "before\n");
        Path rules = root.resolve("etc/logrotate.d/tailrace");
        Files.writeString(
                rules,
                Files.readString(rules).replace(packaged, output.toString()).replace("systemctl", "echo"));

        try (Writer service = Files.newBufferedWriter(output, StandardOpenOption.APPEND)) {
            assertThat(Programs.run(LOGROTATE, "--force", "--state", root.resolve("state"), rules))
                    .isEqualTo("try-restart tailrace.service");
            service.write("after\n");
        }

        assertThat(output).doesNotExist();
        assertThat(output.resolveSibling("stdout.jsonl.1")).hasContent("before\nafter");
    }

    @Test
    void theTarballRunsQuietlyFromItsArchives() throws IOException {
        tailrace.environment("JAVA_HOME", JAVA);
        Path home = unpackTarball(tailrace.folder());
        Path link = Files.createSymbolicLink(root.resolve("link"), home.resolve("bin/tailrace"));
        assertThat(start(home.resolve("scripts/archive-classes")).awaitSuccess().stderr())
                .isEmpty();

        deliversAChange(link, home.resolve("samples/tailrace.conf"));
        feedsProxySql(home.resolve("bin/proxysql_binlog_reader_entrypoint"));
        assertThat(classesLoadedBy(link)).contains("launcher.Main source: shared objects file");
        assertThat(classesLoadedBy(home.resolve("bin/proxysql_binlog_reader")))
                .contains("BinlogReader source: shared objects file");

        // As after a downgrade. The JVM's own archive must still serve.
        Files.setLastModifiedTime(home.resolve("lib/tailrace.jar"), FileTime.fromMillis(0));
        assertThat(classesLoadedBy(link))
                .contains("java.lang.Object source: shared objects file", "launcher.Main source: file:");
    }

    /** Java 17 looks for the jar under its URL-encoded path while it makes an archive. Java 25 does not. */
    @Test
    void inAFolderWithASpaceTheScriptSaysSoExactlyIfTheArchiveDoesNotServe() {
        tailrace.environment("JAVA_HOME", JAVA);
        Path home = unpackTarball(root);

        String warning =
                start(home.resolve("scripts/archive-classes")).awaitSuccess().stderr();

        String loaded = classesLoadedBy(home.resolve("bin/tailrace"));
        assertThat(loaded).contains("java.lang.Object source: shared objects file");
        if (loaded.contains("launcher.Main source: shared objects file")) {
            assertThat(warning).isEmpty();
        } else {
            assertThat(warning).contains("will start more slowly", "a space");
        }
    }

    @Test
    void theDebAndTheRpmInstallTheSameFilesAndHideTheirPasswords() {
        List<String> deb = Programs.run("dpkg-deb", "--contents", PACKAGE + ".deb")
                .lines()
                .map(line -> line.replaceFirst(" +\\d+ \\S+ \\S+ \\./", " /").replaceFirst(" -> .*", ""))
                .map(line -> line.replace(" /lib/systemd", " /usr/lib/systemd"))
                .filter(line -> !line.startsWith("d") && !line.matches(DEBIANS_OWN))
                .toList();
        List<String> rpm = queryRpm("[%{FILEMODES:perms} %{FILEUSERNAME}/%{FILEGROUPNAME} %{FILENAMES}\n]").stream()
                .filter(line -> !line.startsWith("d"))
                .toList();

        assertThat(deb)
                .containsExactlyInAnyOrderElementsOf(rpm)
                .contains(
                        "-rw-r----- root/tailrace /etc/tailrace/tailrace.conf",
                        "-rw------- root/root /etc/tailrace/proxysql-reader.env",
                        "-rw-r--r-- root/root /usr/share/bash-completion/completions/tailrace",
                        "-rw-r--r-- root/root /usr/share/doc/tailrace/licenses/THIRD-PARTY.txt");
    }

    @Test
    void theConfigurationIsMarkedToOutlastUpgrades() {
        List<String> files = List.of(
                "/etc/tailrace/tailrace.conf", "/etc/tailrace/proxysql-reader.env", "/etc/logrotate.d/tailrace");

        assertThat(Programs.run("dpkg-deb", "--info", PACKAGE + ".deb", "conffiles")
                        .lines())
                .containsExactlyInAnyOrderElementsOf(files);
        assertThat(queryRpm("[%{FILEFLAGS:fflags} %{FILENAMES}\n]"))
                .containsAll(files.stream().map(file -> "cn " + file).toList());
    }

    @Test
    void theJarKeepsEachLibrarysOwnNoticeBesideOurs() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(unpackTarball(root).resolve("lib/tailrace.jar"))) {
            assertThat(Files.readString(jar.getPath("META-INF/NOTICE"))).startsWith("Tailrace");
            assertThat(Files.readString(jar.getPath("META-INF/licenses/jackson-core-jar/META-INF/NOTICE")))
                    .contains("Jackson");
            assertThat(Files.readString(jar.getPath("META-INF/licenses/THIRD-PARTY.txt")))
                    .contains("com.github.luben:zstd-jni:", "Luben Karavelov")
                    .doesNotContain("junit");
        }
    }

    @Test
    void aJavaThatIsTooOldIsRefusedWithTheRemedy() throws IOException {
        Path java = Files.createDirectories(root.resolve("java 11/bin"));
        Files.copy(Path.of("/bin/false"), java.resolve("java"));
        Files.writeString(java.resolveSibling("release"), "JAVA_VERSION=\"11.0.25\"\n");
        tailrace.environment("JAVA_HOME", java.getParent().toString());

        Run run = start(unpackTarball(root).resolve("bin/tailrace"), "--version");

        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.stderr()).contains("is too old. Install Java 17 or later");
    }

    /** Keeps the sample's sinks, and points the rest at this test's server and folder. */
    private void deliversAChange(Path command, Path sample) throws IOException {
        try (Database database = Servers.shared(ServerKind.MARIADB).newDatabase()) {
            database.execute("CREATE TABLE orders (id INT PRIMARY KEY)");
            Path config = tailrace.configure(database.server()).configFile();
            Files.writeString(config, Files.readString(sample) + Files.readString(config));
            catchUp(command);
            database.execute("INSERT INTO orders VALUES (7)");

            Run run = catchUp(command);

            assertThat(run.rows())
                    .extracting(row -> row.at("/after/id").asInt())
                    .containsExactly(7);
            assertThat(run.stderr().lines()).allMatch(line -> line.contains(" level=info "));
        }
    }

    private Run catchUp(Path command) {
        return start(command, "run", "-c", tailrace.configFile().toString(), "--until-caught-up")
                .awaitSuccess();
    }

    private void feedsProxySql(Path entryPoint) {
        Server server = Servers.shared(ServerKind.MARIADB);
        int port = Ports.free();
        tailrace.environment("MYSQL_PORT", Integer.toString(server.port()))
                .environment("MYSQL_USER", Server.USER)
                .environment("MYSQL_PASSWORD", Server.PASSWORD)
                .environment("SSL_CA", Authority.shared().certificate().toString())
                .environment("LISTEN_PORT", Ports.HOST + ":" + port);
        Run run = start(entryPoint).awaitLog("Reading binlogs...");

        try (FeedClient client = FeedClient.tryConnect(Ports.HOST, port, false).orElseThrow()) {
            client.awaitAllOf(server);
        }
        assertThat(run.terminate()).isZero();
        assertThat(run.stderr().lines()).allMatch(line -> line.contains(" level=info "));
    }

    private String classesLoadedBy(Path command) {
        tailrace.environment("TAILRACE_JAVA_OPTS", "-Xlog:class+load:stderr");
        return start(command, "--help").awaitSuccess().stderr();
    }

    private static Path unpackTarball(Path folder) {
        Programs.run("tar", "-xzf", PACKAGE + ".tar.gz", "-C", folder);
        return folder.resolve("tailrace");
    }

    private List<String> queryRpm(String format) {
        assumeInstalled(Path.of("/usr/bin/rpm"));
        return Programs.run("rpm", "--dbpath", root, "--query", "--queryformat", format, "--package", PACKAGE + ".rpm")
                .lines()
                .toList();
    }

    /** A newcomer's machine need not have it, but CI must. */
    private static void assumeInstalled(Path program) {
        assumeTrue(System.getenv("CI") != null || Files.exists(program), program + " is not installed");
    }

    private Run start(Path program, String... arguments) {
        return tailrace.startProgram(program.toString(), arguments);
    }
}
