package dev.tailrace.it.manual;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MARIADB_11_8;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Conversation;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;

/** Types the README's commands into a terminal, for a server with its own defaults, and does only what they print. */
class QuickStartIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    private final Page readme = Page.readme();
    private final Path home = Scratch.folder("stock");
    private @Nullable Server running;

    @AfterEach
    void closeServer() {
        if (running != null) {
            running.close();
        }
    }

    @OnServers({MARIADB, MARIADB_11_8, MYSQL_8_4})
    @InLongRound(MYSQL_8_4)
    void theReadmesCommandsLeadFromAStockServerToItsEvent(ServerKind kind) throws IOException {
        Files.createSymbolicLink(tailrace.folder().resolve("bin"), Programs.inProject("bin"));
        Server server = start(kind);
        server.execute(
                "CREATE DATABASE other",
                "CREATE DATABASE shop",
                "CREATE TABLE shop.items (id INT PRIMARY KEY, value INT)",
                "INSERT INTO shop.items VALUES (8, 42)");

        try (Conversation init = new Conversation(tailrace, command("bin/tailrace init"))) {
            init.answer("server to follow", Ports.HOST + ":" + server.port());
            init.answer("Sink [stdout]", "");
            init.answer("account there [tailrace]", "");
            init.answer("Password for tailrace@", "");
            settleTls(init, server);
            server.execute(pasted(init.await("Check again"), "(?:CREATE|GRANT) .*"));
            init.type("");
            if (kind.isMariaDb()) {
                String[] options = pasted(init.await("Check again"), "\\w+=\\w+");
                server.stop();
                server = start(kind, options);
                init.type("port = " + server.port());
                if (kind == MARIADB) {
                    // The consent was for the other address.
                    init.answer("Connect without TLS? (yes/no): ", "yes");
                }
            }
            assertThat(init.answer("Databases to follow", "2")).contains("1  other\n    2  shop\n\n");
            init.answer("rows that exist", "");
            assertThat(init.awaitExit()).as(init.screen()).isZero();
            assertThat(init.screen()).endsWith("    " + command("bin/tailrace run") + "\n");
        }
        String written = Files.readString(tailrace.configFile());
        assertThat(written.contains("tls.mode")).isEqualTo(kind == MARIADB);
        assertThat(written.contains("tls.fingerprint")).isEqualTo(kind == MYSQL_8_4);
        Checked.of(tailrace).assertClean();

        try (Conversation run = new Conversation(tailrace, command("bin/tailrace run"))) {
            run.await("event=started");
            server.execute(readme.blocks("sql").get(0));
            run.await("\n{");
            JsonNode event = Run.JSON.readTree("{" + run.await("\n"));
            assertThat(event.properties())
                    .containsAll(Run.JSON.readTree(readme.blocks("json").get(0)).properties());
        }
    }

    /** MariaDB 10.11 has no certificate, 11.8 makes one up that needs no question, and MySQL generates one to keep. */
    private void settleTls(Conversation init, Server server) {
        if (server.kind() == MARIADB) {
            init.answer("Connect without TLS? (yes/no): ", "");
            init.await("Connect without TLS? (yes/no): ");
            try (Sql root = server.connect()) {
                assertThat(root.rows("SHOW GLOBAL STATUS LIKE 'Access_denied_errors'"))
                        .singleElement()
                        .matches(row -> "0".equals(row.get("Value")), "no login was tried");
            }
            init.type("yes");
        } else if (server.kind() == MYSQL_8_4) {
            Path certificate = home.resolve("data/server-cert.pem");
            String openssl = Programs.run("openssl", "x509", "-noout", "-fingerprint", "-sha256", "-in", certificate);
            assertThat(init.answer("Trust exactly this certificate?", "yes"))
                    .contains(openssl.substring(openssl.indexOf('=') + 1));
        }
    }

    private Server start(ServerKind kind, String... options) {
        running = Servers.startStock(kind, home, List.of(options));
        return running;
    }

    private String command(String beginning) {
        return readme.blocks("sh").stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith(beginning))
                .map(line -> line.replaceFirst(" +#.*", ""))
                .findFirst()
                .orElseThrow();
    }

    private static String[] pasted(String shown, String line) {
        String[] lines = Pattern.compile("(?m)^ {4}(" + line + ")$")
                .matcher(shown)
                .results()
                .map(match -> match.group(1))
                .toArray(String[]::new);
        assertThat(lines).as(shown).isNotEmpty();
        return lines;
    }
}
