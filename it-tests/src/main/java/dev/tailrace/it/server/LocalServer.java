package dev.tailrace.it.server;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A server from {@code scripts/get-server}, run as a child process. */
final class LocalServer implements Server {
    /** A library of this name in the server's folder is loaded into the server. */
    static final String PRELOADED = "preloaded.so";

    /** The lines of such a file in the server's folder are added to its options at each start. */
    private static final String MORE_OPTIONS = "more-options";

    private final ServerKind kind;
    private final int port = Ports.free();
    private final Path folder;
    private final Path data;
    private final List<String> command;
    private ChildServer child;

    /** Starts on the data that an earlier server left in the folder, if any. Its {@code bin} joins the PATH. */
    LocalServer(ServerKind kind, Path folder, List<String> options) {
        this.kind = kind;
        this.folder = folder;
        data = folder.resolve("data");
        Path home = kind.localFolder();
        if (!Files.exists(data)) {
            Programs.run("cp", "-R", home.resolve("data"), data);
        }
        command = new ArrayList<>(List.of(
                home.resolve("server").toString(),
                "--datadir=" + data,
                "--port=" + port,
                "--socket=server.sock",
                "--tmpdir=" + folder,
                "--secure-file-priv="));
        command.addAll(options);
        if (Files.exists(folder.resolve(PRELOADED))) {
            command.addAll(0, List.of("env", "LD_PRELOAD=" + folder.resolve(PRELOADED)));
        }
        if (Files.exists(folder.resolve("bin"))) {
            command.addAll(0, List.of("env", "PATH=" + folder.resolve("bin") + ":" + System.getenv("PATH")));
        }
        start();
    }

    @Override
    public ServerKind kind() {
        return kind;
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public String hostForPeers() {
        return Ports.HOST;
    }

    @Override
    public Path binlogFile(String name) {
        return data.resolve(name);
    }

    @Override
    public void start() {
        List<String> words = new ArrayList<>(command);
        if (Files.exists(folder.resolve(MORE_OPTIONS))) {
            words.addAll(Programs.text(folder.resolve(MORE_OPTIONS)).lines().toList());
        }
        child = new ChildServer(words, folder.resolve("server.log"));
        child.awaitStart(toString(), () -> Sql.accepts(port));
    }

    @Override
    public void stop() {
        child.process().destroy();
        Await.until(this + " to stop", () -> !child.process().isAlive());
    }

    @Override
    public void kill() {
        child.kill();
    }

    @Override
    public void close() {
        kill();
        Scratch.delete(folder);
    }

    @Override
    public String toString() {
        return kind.toString();
    }
}
