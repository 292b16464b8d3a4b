package dev.tailrace.launcher.init;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.HoconWriter;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A configuration that is not yet on disk. It is checked in memory, so that giving up leaves no password behind. */
record Draft(Destination destination, Block source, SinkKind kind, Block sink) {
    private static final Map<String, String> COMMENTS = Map.ofEntries(
            entry("password", "The password is in this private file."),
            entry(
                    "tls.fingerprint",
                    "Only the certificate with this SHA-256 is trusted. When the server gets a new one, list both."),
            entry("tls.mode", "The default, verify-identity, encrypts the connection and checks the certificate."),
            entry("tls.ca", "The authority that signed the server's certificate."),
            entry("include", "The tables to deliver, as database.table. A list named exclude leaves some of them out."),
            entry("start", "snapshot first copies the rows that exist. latest delivers only later changes."),
            entry("target", "The database and the name of each table's copy."),
            entry("server-name", "Topics are named SERVER-NAME.DATABASE.TABLE."),
            entry("listen", "ProxySQL's gtid_port. The feed has no login, so let only ProxySQL reach it."));

    /** With a sink that asks all that any sink of rows does of the server, and nothing of its tables. */
    static Draft ofServer(Destination destination, Block source) {
        return new Draft(destination, source, SinkKind.STDOUT, new Block().set("include", List.of("?tailrace.init")));
    }

    /** How a block that names a MySQL or MariaDB server would connect. */
    static ServerSettings settingsOf(Destination destination, Block server) {
        Block connection = new Block().set("user", "");
        server.values().forEach((key, value) -> {
            if (key.matches("host|port|user|password.*|tls\\..*|.*server-public-key|connect-timeout")) {
                connection.set(key, value);
            }
        });
        SinkConfiguration sink =
                ofServer(destination, connection).load().sinks().get(0);
        return ((SinkConfiguration.Changes) sink).servers().members().get(0);
    }

    /** @throws ConfigurationException naming the key */
    Configuration load() {
        Map<String, Object> keys = new HashMap<>();
        source.values().forEach((key, value) -> keys.put("source." + key, value));
        sink.values().forEach((key, value) -> keys.put(sinkPath() + "." + key, value));
        keys.put(sinkPath() + ".type", kind.type());
        keys.put("state-dir", destination.stateFolderToCheck());
        try {
            return Configuration.from(ConfigFactory.parseMap(keys, "The setting"), destination.folder());
        } catch (ConfigException e) {
            throw new ConfigurationException("A key has both a value and keys of its own, as in tls and tls.mode.");
        }
    }

    /** Each file's text, with the configuration last. */
    Map<Path, String> files() {
        Map<Path, String> files = new LinkedHashMap<>();
        HoconWriter out = new HoconWriter()
                .comment("Written by tailrace init. The manual's configuration.md describes every key.")
                .comment("After a change, tailrace check tests it and says how to fix each failure.")
                .blankLine()
                .comment("The server whose binlog is read.")
                .open("source");
        write(source, destination.sourcePassword(), out, files);
        out.close()
                .blankLine()
                .comment("Where Tailrace keeps its position, so that a restart loses nothing.")
                .set("state-dir", destination.stateFolder())
                .blankLine()
                .comment("For health checks, metrics and a status page, take the # off the next line.")
                .comment("status.listen = \"127.0.0.1:8080\"")
                .blankLine()
                .comment(kind.purpose() + ". The manual's " + kind.page() + " has more.")
                .open(sinkPath())
                .set("type", kind.type());
        write(sink, destination.sinkPassword(), out, files);
        files.put(destination.file(), out.close().toString());
        return files;
    }

    private static void write(Block block, Path passwordFile, HoconWriter out, Map<Path, String> files) {
        block.values().forEach((key, value) -> {
            if (COMMENTS.containsKey(key)) {
                out.comment(COMMENTS.get(key));
            }
            if (key.equals(Block.PASSWORD)) {
                files.put(passwordFile, value + "\n");
                out.setFromFile(key, requireNonNull(passwordFile.getFileName()).toString());
            } else {
                out.set(key, value);
            }
        });
    }

    private String sinkPath() {
        return "sinks." + kind.sinkName();
    }
}
