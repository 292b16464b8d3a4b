package dev.tailrace.it.cluster;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;

/** Two Galera nodes with one server id. The second starts from a copy of the first, so needs no full state transfer. */
final class Galera implements AutoCloseable {
    /** Galera runs a script even to send a node just the transactions that it has missed. */
    private static final String INCREMENTS_ONLY = """
            #!/bin/sh
            while [ $# -gt 0 ]; do
              case $1 in --role) role=$2 ;; --gtid) state=$2 ;; --gtid-domain-id) domain=$2 ;; --bypass) bypass=1 ;; esac
              shift
            done
            if [ "$role" = donor ]; then
              [ -n "$bypass" ] || exit 1
              timeout 1 cat >/dev/null # MariaDB 11 sends a login, and fails if nobody reads it.
              echo "$state $domain" >PIPE
              echo "done $state"
            else
              echo "ready 127.0.0.1"
              timeout 100 cat PIPE
            fi
            """;

    private final Path folder = Scratch.folder("galera");
    private final Path copy = Scratch.folder("galera");
    final Server first;
    final Server second;

    /** @param sharedGtids whether they are set up as the manual says, or have Galera's defaults */
    Galera(ServerKind kind, boolean sharedGtids) {
        int port = Ports.free();
        Path pipe = folder.resolve("state");
        Programs.run("mkfifo", pipe);
        Unchecked.run(() -> Files.writeString(
                Files.createDirectory(folder.resolve("bin")).resolve("wsrep_sst_increments"),
                INCREMENTS_ONLY.replace("PIPE", pipe.toString())));
        Programs.run("chmod", "-R", "u+x", folder.resolve("bin"));
        first = start(kind, folder, port, sharedGtids ? 11 : 0, "gcomm://");
        // MariaDB 10.5 counts on from its binlog after a restart, so that must end with the latest GTID.
        first.execute("CREATE DATABASE seed");
        first.stop();
        Programs.run("cp", "-R", folder.resolve("data"), folder.resolve("bin"), copy);
        first.start();
        second = start(kind, copy, Ports.free(), sharedGtids ? 12 : 0, "gcomm://" + Ports.HOST + ":" + port);
    }

    private static Server start(ServerKind kind, Path folder, int port, int domain, String cluster) {
        return Servers.startLocally(
                kind,
                folder,
                "--server-id=1",
                "--wsrep-on=ON",
                "--loose-plugin-wsrep-provider=OFF", // In MariaDB 11 it forbids setting wsrep_provider_options.
                "--wsrep-provider=" + kind.localFolder().resolve("root/usr/lib/galera/libgalera_smm.so"),
                "--wsrep-cluster-address=" + cluster,
                "--wsrep-node-address=" + Ports.HOST + ":" + port,
                "--wsrep-sst-method=increments",
                "--wsrep-sst-receive-address=" + Ports.HOST,
                "--wsrep-slave-threads=4",
                "--wsrep-gtid-mode=" + (domain == 0 ? "OFF" : "ON"),
                "--gtid-domain-id=" + domain,
                ("--wsrep-provider-options=gmcast.listen_addr=tcp://%1$s:%2$d;ist.recv_addr=%1$s:%3$d;"
                                + "ist.recv_bind=%1$s;gcache.size=32M")
                        .formatted(Ports.HOST, port, Ports.free()));
    }

    void restartWithSharedGtids() {
        second.stop();
        first.stop();
        String options = "--wsrep-gtid-mode=ON\n--wsrep-gtid-domain-id=7\n--gtid-domain-id=";
        Unchecked.run(() -> Files.writeString(folder.resolve("more-options"), options + 11));
        Unchecked.run(() -> Files.writeString(copy.resolve("more-options"), options + 12));
        first.start();
        second.start();
    }

    /** Stands in for a full state transfer, whose scripts need more than the servers' packages. */
    void reseedSecond() {
        second.stop();
        first.stop();
        Scratch.delete(copy.resolve("data"));
        Programs.run("cp", "-R", folder.resolve("data"), copy);
        first.start();
        second.start();
    }

    static String status(Server node, String name) {
        try (var sql = node.connect()) {
            return sql.rows("SHOW STATUS LIKE '" + name + "'").get(0).get("Value");
        }
    }

    /** Waits until each has applied what the other wrote. */
    void level() {
        Await.until(
                "the nodes to be level",
                () -> status(first, "wsrep_last_committed").equals(status(second, "wsrep_last_committed")));
    }

    @Override
    public void close() {
        first.close();
        second.close();
    }
}
