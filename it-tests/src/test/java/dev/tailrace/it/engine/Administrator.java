package dev.tailrace.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.util.List;

/** Someone at a shell, whose home folder is the product's own and whose {@code .my.cnf} names a test server. */
final class Administrator implements AutoCloseable {
    final Tailrace tailrace = new Tailrace();

    Administrator() {
        tailrace.environment("HOME", tailrace.folder().toString()).environment("TZ", "UTC");
    }

    Administrator of(Server server) {
        return of(server, "password = \"" + Server.PASSWORD + "\" # Ask before you change it.");
    }

    Administrator of(Server server, String passwordLine) {
        String tls =
                server.kind().offersTls() ? "ssl-ca = " + Authority.shared().certificate() : "skip-ssl";
        write(
                ".my.cnf",
                "[client]\r\nhost = %s\r\nport = %d\r\nuser = %s\r\n%s\r\n%s\r\n"
                        .formatted(Ports.HOST, server.port(), Server.USER, passwordLine, tls));
        return this;
    }

    void write(String file, String text) {
        Unchecked.run(() -> Files.writeString(tailrace.folder().resolve(file), text));
    }

    Run starts(String line) {
        return Shell.start(tailrace, line);
    }

    Run runs(String line) {
        return starts(line).awaitSuccess();
    }

    /** What a command says as it fails with this status. */
    String fails(int status, String line) {
        Run run = starts(line);
        assertThat(run.awaitExit()).as("%s", run).isEqualTo(status);
        return run.stderr();
    }

    /** Begins a new binlog file, and returns its name. */
    static String rotate(Database database) {
        database.execute("FLUSH BINARY LOGS");
        List<String> names = database.column("SHOW BINARY LOGS");
        return names.get(names.size() - 1);
    }

    @Override
    public void close() {
        tailrace.close();
    }
}
