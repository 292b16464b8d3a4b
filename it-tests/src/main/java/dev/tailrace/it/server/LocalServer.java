package dev.tailrace.it.server;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server from {@code scripts/get-server}, run as a child process. */
final class LocalServer implements Server {
    /** The kernel sends a child its death signal when the thread that started it ends, so this one lasts. */
    private static final ExecutorService PARENT = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "server-parent");
        thread.setDaemon(true);
        return thread;
    });

    private final ServerKind kind;
    private final int port = Ports.free();
    private final Path folder;
    private final Path data;
    private final Path log;
    private final ProcessBuilder launcher;
    private Process process;

    /** Starts on the data that an earlier server left in the folder, if any. */
    LocalServer(ServerKind kind, Path folder, List<String> options) {
        this.kind = kind;
        this.folder = folder;
        data = folder.resolve("data");
        log = folder.resolve("server.log");
        Path home = kind.localFolder();
        if (!Files.exists(data)) {
            Programs.run("cp", "-R", home.resolve("data"), data);
        }
        List<String> command = new ArrayList<>(List.of(
                "setpriv",
                "--pdeathsig",
                "KILL",
                home.resolve("server").toString(),
                "--datadir=" + data,
                "--port=" + port,
                "--socket=server.sock",
                "--tmpdir=" + folder,
                "--secure-file-priv="));
        command.addAll(options);
        launcher =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        start();
    }

    static Process launch(ProcessBuilder launcher) {
        return Unchecked.get(() -> PARENT.submit(launcher::start).get());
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
        process = launch(launcher);
        Await.until(() -> this + " to start:\n" + Programs.text(log), () -> !process.isAlive() || Sql.accepts(port));
        if (!process.isAlive()) {
            throw new IllegalStateException(this + " did not start:\n" + Programs.text(log));
        }
    }

    @Override
    public void stop() {
        process.destroy();
        Await.until(this + " to stop", () -> !process.isAlive());
    }

    @Override
    public void kill() {
        process.destroyForcibly().onExit().join();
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
