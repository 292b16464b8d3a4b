package dev.tailrace.it.server;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** MariaDB's command-line client, as root. It serves for MySQL too. */
public final class StockClient {
    private StockClient() {}

    /** Runs the script from standard input, to the client's end. */
    public static Run run(Server server, String script, String... options) {
        Path folder = ServerKind.MARIADB.localFolder();
        List<String> command = new ArrayList<>(List.of(
                folder.resolve("mariadb").toString(),
                "--plugin-dir=" + pluginsIn(folder),
                "--host=" + Ports.HOST,
                "--port=" + server.port(),
                "--user=root",
                "--skip-ssl"));
        command.addAll(List.of(options));
        Run run = new Run(new ProcessBuilder(command).redirectInput(save(script).toFile()));
        run.awaitExit();
        return run;
    }

    public static Path save(String script) {
        return Unchecked.get(() -> Files.writeString(Scratch.folder("client").resolve("script.sql"), script));
    }

    private static Path pluginsIn(Path folder) {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.walk(folder.resolve("root/usr/lib"))) {
                return files.filter(file -> file.endsWith("caching_sha2_password.so"))
                        .findFirst()
                        .orElseThrow()
                        .getParent();
            }
        });
    }
}
