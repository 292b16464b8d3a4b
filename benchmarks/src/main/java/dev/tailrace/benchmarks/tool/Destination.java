package dev.tailrace.benchmarks.tool;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;

/** The kinds of {@link MirrorServer}. Each has 1 GB of buffers. */
public enum Destination {
    /** A commit waits for the disk. */
    POSTGRES,
    /** It has no binlog, and a commit does not wait for the disk. */
    MARIADB;

    private static final String[] POSTGRES_SETTINGS = {"shared_buffers=1GB", "max_wal_size=8GB", "TimeZone=UTC"};

    /** An empty server. */
    public MirrorServer start() {
        return this == POSTGRES
                ? new InPostgres(new Postgres(POSTGRES_SETTINGS))
                : InMariaDb.start(Scratch.folder("target"));
    }

    /** A server on a copy of saved data. */
    MirrorServer resume(Path saved) {
        if (this == POSTGRES) {
            return new InPostgres(new Postgres(saved, POSTGRES_SETTINGS));
        }
        Path folder = Scratch.folder("target");
        Programs.run("cp", "-R", saved, folder.resolve("data"));
        return InMariaDb.start(folder);
    }

    private static String keys(String type, int port) {
        return "type = %s, host = \"%s\", port = %d, user = root, tls.mode = disabled"
                .formatted(type, Ports.HOST, port);
    }

    private record InPostgres(Postgres server) implements MirrorServer {
        @Override
        public int port() {
            return server.port();
        }

        @Override
        public Sql connect() {
            return server.connect("postgres");
        }

        @Override
        public String sinkKeys() {
            return keys("postgres", port()) + ", database = postgres";
        }

        @Override
        public String jdbcUrl() {
            return "jdbc:postgresql://" + Ports.HOST + ":" + port()
                    + "/postgres?sslmode=disable&currentSchema=shop&reWriteBatchedInserts=true";
        }

        @Override
        public void stopInto(Path saved) {
            server.stopInto(saved);
        }

        @Override
        public void close() {
            server.close();
        }
    }

    record InMariaDb(Server server, Path folder) implements MirrorServer {
        static InMariaDb start(Path folder) {
            return new InMariaDb(
                    Servers.startLocally(
                            ServerKind.MARIADB,
                            folder,
                            "--server-id=1000",
                            "--skip-log-bin",
                            "--debug-no-sync",
                            "--default-time-zone=+00:00",
                            "--innodb-buffer-pool-size=1G",
                            "--innodb-log-file-size=1G",
                            "--table-open-cache=6000",
                            "--table-definition-cache=6000"),
                    folder);
        }

        @Override
        public int port() {
            return server.port();
        }

        @Override
        public Sql connect() {
            return server.connect();
        }

        @Override
        public String sinkKeys() {
            return keys("mysql", port());
        }

        @Override
        public String jdbcUrl() {
            return "jdbc:mariadb://" + Ports.HOST + ":" + port() + "/shop?nullDatabaseMeansCurrent=true";
        }

        @Override
        public void stopInto(Path saved) {
            server.stop();
            Programs.run("cp", "-R", "--sparse=always", folder.resolve("data"), saved);
        }

        @Override
        public void close() {
            server.close();
        }
    }
}
