package dev.tailrace.it.server;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A PostgreSQL from {@code scripts/get-server}, as a child process. It offers TLS, and keeps its data across restarts. */
public final class Postgres implements AutoCloseable {
    /** An account with what docs/sql-mirror.md asks for in each {@link #newDatabase}, and no more. */
    public static final String USER = "mirror";

    public static final String PASSWORD = "mirrör secret";

    private final int port = Ports.free();
    private final Path folder = Scratch.folderForAnotherUser("postgres");
    private final List<String> command = new ArrayList<>();
    private final AtomicInteger databases = new AtomicInteger();
    private ChildServer child;

    private static final class Shared {
        static final Postgres SERVER = new Postgres("fsync=off");
    }

    /** @param settings such as {@code shared_buffers=1GB} */
    public Postgres(String... settings) {
        this(home().resolve("data"), settings);
        try (Sql root = connect("postgres")) {
            root.execute("CREATE ROLE " + USER + " LOGIN PASSWORD '" + PASSWORD + "'");
        }
    }

    /** Starts on a copy of what an earlier server left by {@link #stopInto}. */
    public Postgres(Path saved, String... settings) {
        Path home = home();
        Path data = folder.resolve("data");
        Authority.Identity identity = Authority.shared().issue("postgres", "IP:" + Ports.HOST);
        Programs.run("cp", "-Rp", saved, data);
        Programs.run("install", "-m", "600", identity.certificate(), data.resolve("server.crt"));
        Programs.run("install", "-m", "600", identity.key(), data.resolve("server.key"));
        Programs.run("install", "-m", "600", Authority.shared().certificate(), data.resolve("root.crt"));
        Unchecked.run(() -> Files.writeString(
                data.resolve("pg_hba.conf"),
                "host all root 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"));
        Programs.run("chown", "-R", "--reference", home.resolve("data"), data);
        command.addAll(List.of(
                home.resolve("server").toString(),
                "-D",
                data.toString(),
                "-p",
                "" + port,
                "-l",
                "--ssl_ca_file=root.crt"));
        for (String setting : settings) {
            command.addAll(List.of("-c", setting));
        }
        start();
    }

    /** The folder from {@code scripts/get-server}, which also has {@code psql}. */
    public static Path home() {
        return Path.of(Programs.run(Programs.inProject("scripts/get-server"), "postgres"));
    }

    /** It starts once for all tests. Never stop it. */
    public static Postgres shared() {
        return Shared.SERVER;
    }

    public int port() {
        return port;
    }

    /** Makes an empty database, and gives its name. */
    public String newDatabase() {
        String name = "target" + databases.incrementAndGet();
        try (Sql root = connect("postgres")) {
            root.execute("CREATE DATABASE " + name, "GRANT CREATE ON DATABASE " + name + " TO " + USER);
        }
        return name;
    }

    /** A new session as the superuser. */
    public Sql connect(String database) {
        return new Sql("jdbc:postgresql://" + Ports.HOST + ":" + port + "/" + database + "?sslmode=disable");
    }

    /** The keys of a sink that writes to this database, with verified TLS. */
    public String sinkKeys(String database) {
        return "type = postgres, host = \"%s\", port = %d, database = %s, user = %s, password = \"%s\", tls.ca = \"%s\""
                .formatted(
                        Ports.HOST,
                        port,
                        database,
                        USER,
                        PASSWORD,
                        Authority.shared().certificate());
    }

    /** Starts a stopped server, and returns once it takes logins. */
    public void start() {
        child = new ChildServer(command, folder.resolve("server.log"));
        child.awaitStart("PostgreSQL", this::accepts);
    }

    /** Crashes, as by {@code kill -9} of all its processes. */
    public void kill() {
        ProcessHandle postmaster = child.process().toHandle();
        if (postmaster.isAlive()) {
            // Stopped, it starts no further process.
            Programs.run("bash", "-c", "kill -STOP " + postmaster.pid());
            postmaster.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        child.kill();
    }

    /** Shuts down cleanly once every session has ended, and copies the data to a new folder. */
    public void stopInto(Path saved) {
        child.process().destroy();
        child.process().onExit().join();
        Programs.run("cp", "-Rp", folder.resolve("data"), saved);
    }

    @Override
    public void close() {
        kill();
        Scratch.delete(folder);
    }

    private boolean accepts() {
        try {
            connect("postgres").close();
            return true;
        } catch (IllegalStateException notYet) {
            return false;
        }
    }
}
