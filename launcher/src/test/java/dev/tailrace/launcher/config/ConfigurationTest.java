package dev.tailrace.launcher.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.pipeline.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    private static final String MINIMAL = """
            source { user = cdc }
            sinks.out { type = stdout }
            """;

    @TempDir
    Path folder;

    @Test
    void theDefaultsAreSafeAndAreTheEnginesOwn() throws IOException {
        Configuration configuration = load(MINIMAL);

        SinkConfiguration.Changes out = changes(configuration, "out");
        assertThat(out.servers().members().get(0).tls()).isEqualTo(TlsSettings.of(TlsSettings.Mode.VERIFY_IDENTITY));
        assertThat(out.servers().members().get(0).login()).isEqualTo(new Login("cdc", ""));
        assertThat(out.limits()).isEqualTo(Limits.DEFAULT);
        assertThat(out.start()).isEqualTo(new Start.Latest());
        assertThat(out.selection().apply(folder).statements()).isEqualTo(Selection.Statements.STOP);
        assertThat(configuration.stateFolder()).isEqualTo(folder.resolve("state"));
    }

    @Test
    void sinksOfThreeTypesAndTwoFormatsShareAFile() throws IOException {
        Configuration configuration = load("""
                source {
                  host = "db1", port = 3306
                  user = cdc
                  password = ${?MYSQL_PASSWORD}
                  tls.mode = verify-identity
                }
                state-dir = "state"
                status.listen = "127.0.0.1:8080"
                sinks {
                  proxy { type = proxysql, listen = "0.0.0.0:6020" }
                  out   { type = stdout, include = ["shop.*"], exclude = ["shop.audit_log"] }
                  hook  { type = http, url = "https://example.com/changes", start = snapshot, format = debezium }
                }
                """);

        assertThat(changes(configuration, "hook").start()).isEqualTo(new Start.Snapshot());
    }

    @Test
    void everyServerKeyArrivesFromAFileSavedOnWindows() throws IOException {
        String hocon = """
                source {
                  host = db1, port = 3307, user = cdc, password = 007, server-id = 40
                  server-public-key = rsa.pem, fetch-server-public-key = yes
                  tls { mode = VERIFY_CA, ca = ca.pem, ca-folder = cas, certificate = c.pem, key = k.pem }
                  tls { ciphers = [A, B], versions = TLSv1.3 }
                  connect-timeout = 1s, heartbeat = 2s, read-timeout = 3s
                }
                sinks { a.type = stdout, b.type = stdout }
                """;

        ServerSettings server = changes(load("\uFEFF" + hocon.replace("\n", "\r\n")), "b")
                .servers()
                .members()
                .get(0);

        TlsSettings tls = new TlsSettings(
                TlsSettings.Mode.VERIFY_CA,
                folder.resolve("ca.pem"),
                folder.resolve("cas"),
                folder.resolve("c.pem"),
                folder.resolve("k.pem"),
                List.of("A", "B"),
                List.of("TLSv1.3"));
        Login login = new Login("cdc", "007", folder.resolve("rsa.pem"), true);
        assertThat(server)
                .isEqualTo(new ServerSettings(
                        "db1",
                        3307,
                        login,
                        tls,
                        41,
                        Duration.ofSeconds(1),
                        Duration.ofSeconds(2),
                        Duration.ofSeconds(3)));
    }

    @Test
    void eachSinkHasItsOwnStartAndServerIdOverSharedDefaults() throws IOException {
        Configuration configuration = load(MINIMAL + """
                sink-defaults { start = earliest, original-sql = true }
                sinks.gtid { type = stdout, start.gtid = "0-1-5" }
                sinks.file { type = stdout, start { file = "log.000002", offset = 120 } }
                sinks.time { type = stdout, start.time = "2027-01-01 02:00:00+02:00" }
                """);

        List<SinkConfiguration.Changes> sinks = Stream.of("out", "gtid", "file", "time")
                .map(name -> changes(configuration, name))
                .toList();
        assertThat(sinks)
                .extracting(SinkConfiguration.Changes::start)
                .containsExactly(
                        new Start.Earliest(),
                        new Start.AfterGtids("0-1-5"),
                        new Start.AtOffset(new FilePosition("log.000002", 120)),
                        new Start.AtTime(Instant.parse("2027-01-01T00:00:00Z")));
        assertThat(sinks).allMatch(sink -> sink.selection().apply(folder).originalSql());
        assertThat(sinks)
                .extracting(sink -> sink.servers().members().get(0).serverId())
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            sorce.host = a                        | sorce is not a known key. Valid keys: log, plugin-dir, sink-defaults
            source.tls.fingerprint = abc          | source.tls.fingerprint must be a certificate's SHA-256
            source.tls.fingerprint = []           | source.tls.fingerprint is empty
            source { password = a, password-file = b } | source.password-file takes the place of password
            source.tls.mdoe = a                   | source.tls.mdoe is not a known key. Valid keys: ca, ca-folder
            sinks.out.inclde = a                  | sinks.out.inclde is not a known key. Valid keys: ack-timeout
            sinks.out.type = kafak                | sinks.out.type cannot be 'kafak'. Valid types: http,
            sinks.new {}                          | sinks.new.type is required
            source.tls.mode = on                  | Valid values: verify-identity, verify-ca, required
            source.tls = disabled                 | source.tls must be a block
            source.port = 3306.5                  | source.port must be a whole number from 1 to 65535
            source.read-timeout = 30              | must be a duration with its unit
            source.read-timeout = 1s              | must be longer than heartbeat
            source.host = "db1:3306"              | source.host must be one name or address
            source.host = "mysql://me:hunter2@db" | source.host must be one name or address
            source.hosts = ["a:b"]                | source.hosts must list each server by itself
            sinks.out.start = snap                | sinks.out.start must be latest, earliest, snapshot
            sinks.out.start { offset = 4 }        | sinks.out.start must be one of latest
            sinks.out.start.time = "2027-01-01"   | is not a time with a zone
            sinks.out.start.gtid = "nonsense"     | sinks.out.start.gtid is wrong
            sinks.out.format = avro               | sinks.out.format cannot be 'avro'. Valid values: tailrace, debezium, maxwell
            sinks.out.include = [shop]            | 'shop' is not a table pattern
            sinks.out.include = []                | sinks.out.include is empty
            sinks.out.schema = missing.sql        | cannot be read
            source.password = ${NO_SUCH_VARIABLE} | ${NO_SUCH_VARIABLE} is not set
            source.password = hunter2$hunter2     | this is not valid HOCON
            source.password = [hunter2]           | source.password must be a string
            sinks.h { type = http, url = "ftp://a/hunter2" }                     | sinks.h.url must be a URL
            sinks.h { type = http, url = "http://a/hunter2 b" }                  | sinks.h.url must be a URL
            sinks.h { type = http, url = "http://a", headers.X = "hunter2\\nY" } | sinks.h.headers.X must be one line
            sinks.h { type = http, url = "http://a", headers.Host = hunter2 }    | is not a header that can be set
            """)
    void aMistakeIsReportedWithItsFileAndLineAndWithoutSecrets(String line, String message) {
        assertThatThrownBy(() -> load(MINIMAL + line + "\n"))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageStartingWith(folder.resolve("t.conf") + ":3: ")
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aFileWithoutSinksSaysHowToAddOne() {
        assertThatThrownBy(() -> load("source.user = cdc")).hasMessageContaining("t.conf: sinks needs at least one");
    }

    @Test
    void includeIsAKeyAsWellAsADirectiveAndStaysAsItIsInText() throws IOException {
        Files.writeString(folder.resolve("login.conf"), "source { user = cdc, password = \"$1 include = x\" }");
        String hocon = """
                include "login.conf" # a lone " in a comment
                sinks.out { type = stdout, include = ["shop.*"] }
                """;

        SinkConfiguration.Changes out = changes(load(hocon), "out");

        assertThat(out.servers().members().get(0).login()).isEqualTo(new Login("cdc", "$1 include = x"));
        assertThatThrownBy(() -> load(hocon.replace("shop.*", "shop"))).hasMessageContaining("t.conf:2");
    }

    @Test
    void aCommentEndsAtAnyKindOfLineEnd() throws IOException {
        assertThat(load(("# A comment\n" + MINIMAL).replace('\n', '\r')).sinks())
                .hasSize(1);
    }

    @Test
    void anIncludeThatIsMissingOrCircularIsRefused() {
        assertThatThrownBy(() -> load(MINIMAL + "include \"gone.conf\""))
                .hasMessageContaining("gone.conf, which cannot");
        assertThatThrownBy(() -> load(MINIMAL + "include file(\"gone.conf\")")).hasMessageContaining("cannot be read");
        assertThatThrownBy(() -> load(MINIMAL + "include \"t.conf\"")).hasMessageContaining("includes itself");
    }

    private Configuration load(String hocon) throws IOException {
        return Configuration.load(Files.writeString(folder.resolve("t.conf"), hocon));
    }

    private static SinkConfiguration.Changes changes(Configuration configuration, String name) {
        return (SinkConfiguration.Changes) configuration.sink(name);
    }
}
