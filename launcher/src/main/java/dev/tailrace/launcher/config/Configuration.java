package dev.tailrace.launcher.config;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.launcher.log.LogSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A whole configuration, checked, with its sinks built but not yet opened.
 *
 * @param status where the status endpoint listens, if anywhere
 * @param jmx whether to offer the metrics over JMX
 */
public record Configuration(
        Path stateFolder, LogSettings log, @Nullable Address status, boolean jmx, List<SinkConfiguration> sinks) {
    private static final Set<String> KEYS =
            Set.of("source", "state-dir", SinkTypes.FOLDER_KEY, "log", "status", "sinks", "sink-defaults");

    /** @throws ConfigurationException with the file, line and key */
    public static Configuration load(Path file) {
        return from(HoconFile.parse(file), requireNonNull(file.toAbsolutePath().getParent()));
    }

    /**
     * @param config resolved
     * @param folder against which relative paths are resolved
     */
    public static Configuration from(Config config, Path folder) {
        HoconSettings root = HoconSettings.root(config, folder);
        root.allowOnly(KEYS);
        SourceConfiguration source = new SourceConfiguration(root);
        HoconSettings defaults = root.block("sink-defaults", SinkBlock.CHANGE_KEYS);
        HoconSettings blocks = root.block("sinks");
        SinkTypes types = new SinkTypes(root);
        List<SinkConfiguration> sinks = new ArrayList<>();
        for (String name : blocks.keys()) {
            sinks.add(new SinkBlock(name, blocks.block(name).over(defaults)).read(types, source, sinks.size()));
        }
        if (sinks.isEmpty()) {
            throw root.invalid("sinks", "needs at least one sink, such as: sinks { out { type = stdout } }");
        }
        Settings status = root.block("status", Set.of("listen", "jmx"));
        Address listen = listen(status);
        boolean jmx = status.flag("jmx").orElse(listen != null || isRemoteJmxOn());
        return new Configuration(
                root.path("state-dir").orElse(folder.resolve("state")), log(root), listen, jmx, List.copyOf(sinks));
    }

    private static LogSettings log(Settings root) {
        Settings log = root.block("log", Set.of("format", "level", "library-level"));
        return new LogSettings(
                log.choice("format", LogSettings.Format.class).orElse(LogSettings.DEFAULT.format()),
                log.choice("level", LogSettings.Threshold.class).orElse(LogSettings.DEFAULT.level()),
                log.choice("library-level", LogSettings.Threshold.class).orElse(LogSettings.DEFAULT.libraryLevel()));
    }

    /** Either of these starts the JVM's own JMX agent. */
    private static boolean isRemoteJmxOn() {
        return System.getProperty("com.sun.management.jmxremote") != null
                || System.getProperty("com.sun.management.jmxremote.port") != null;
    }

    private static @Nullable Address listen(Settings status) {
        return status.text("listen")
                .map(text -> Address.parse(text, 0)
                        .orElseThrow(() ->
                                status.invalid("listen", "must be an address and a port, such as \"127.0.0.1:8080\"")))
                .orElse(null);
    }

    /** @throws ConfigurationException listing the names if there is no such sink */
    public SinkConfiguration sink(String name) {
        List<String> names = sinks.stream().map(SinkConfiguration::name).toList();
        if (!names.contains(name)) {
            throw new ConfigurationException(
                    "There is no sink '" + name + "'. Valid names: " + String.join(", ", names) + ".");
        }
        return sinks.get(names.indexOf(name));
    }
}
