package dev.tailrace.launcher.config;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.launcher.log.LogSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A whole configuration, checked, with its sinks built but not yet opened.
 *
 * @param sinks one for each sink and source
 * @param status where the status endpoint listens, if anywhere
 * @param jmx whether to offer the metrics over JMX
 */
public record Configuration(
        Path stateFolder,
        Path pluginFolder,
        LogSettings log,
        @Nullable Address status,
        boolean jmx,
        List<SinkConfiguration> sinks) {
    private static final Set<String> KEYS =
            Set.of("source", "sources", "state-dir", SinkTypes.FOLDER_KEY, "log", "status", "sinks", "sink-defaults");

    /** @throws ConfigurationException with the file, line and key */
    public static Configuration load(Path file) {
        return load(file, List.of());
    }

    /** @param running sinks whose server ids no other may take */
    public static Configuration load(Path file, List<SinkConfiguration> running) {
        return from(HoconFile.parse(file), requireNonNull(file.toAbsolutePath().getParent()), running);
    }

    /**
     * @param config resolved
     * @param folder against which relative paths are resolved
     */
    public static Configuration from(Config config, Path folder) {
        return from(config, folder, List.of());
    }

    private static Configuration from(Config config, Path folder, List<SinkConfiguration> running) {
        HoconSettings root = HoconSettings.root(config, folder);
        root.allowOnly(KEYS);
        SourceBlocks sources = new SourceBlocks(root);
        Set<String> defaultKeys = new HashSet<>(SinkBlock.CHANGE_KEYS);
        if (sources.areNamed()) {
            defaultKeys.add(Binding.SOURCES_KEY);
        }
        HoconSettings defaults = root.block("sink-defaults", defaultKeys);
        HoconSettings blocks = root.block("sinks");
        // Plugins are loaded once, since a second copy would share neither static state nor a native library.
        SinkTypes types = running.isEmpty()
                ? new SinkTypes(root)
                : running.get(0).binding().types();
        List<SinkConfiguration> sinks = new ArrayList<>();
        for (Map.Entry<String, Integer> slot : slots(blocks.keys(), running).entrySet()) {
            HoconSettings block = blocks.block(slot.getKey()).over(defaults);
            for (Binding binding : Binding.all(slot.getKey(), block, sources, types, slot.getValue())) {
                sinks.add(binding.build());
            }
        }
        if (sinks.isEmpty()) {
            throw root.invalid("sinks", "needs at least one sink, such as: sinks { out { type = stdout } }");
        }
        Settings status = root.block("status", Set.of("listen", "jmx"));
        Address listen = listen(status);
        boolean jmx = status.flag("jmx").orElse(listen != null || isRemoteJmxOn());
        return new Configuration(
                root.path("state-dir").orElse(folder.resolve("state")),
                SinkTypes.folder(root),
                log(root),
                listen,
                jmx,
                List.copyOf(sinks));
    }

    /** Numbers the sinks by name. One that runs keeps its number, as a server drops the older of two equal ids. */
    private static Map<String, Integer> slots(Set<String> names, List<SinkConfiguration> running) {
        Map<String, Integer> slots = new TreeMap<>();
        for (SinkConfiguration sink : running) {
            slots.put(sink.binding().sink(), sink.binding().slot());
        }
        slots.keySet().retainAll(names);
        int free = 0;
        for (String name : names) {
            while (slots.containsValue(free)) {
                free++;
            }
            slots.putIfAbsent(name, free);
        }
        return slots;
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

    /**
     * @param name a sink's, for all its pipelines, or {@code SINK@SOURCE}
     * @throws ConfigurationException listing the names if there is no such sink
     */
    public List<SinkConfiguration> sinks(String name) {
        List<SinkConfiguration> named = sinks.stream()
                .filter(sink ->
                        sink.label().equals(name) || sink.binding().sink().equals(name))
                .toList();
        if (named.isEmpty()) {
            throw new ConfigurationException("There is no sink '" + name + "'. Valid names: " + labels(sinks) + ".");
        }
        return named;
    }

    /** As {@link #sinks(String)}, for a command that must not guess which source is meant. */
    public SinkConfiguration sink(String name) {
        List<SinkConfiguration> named = sinks(name);
        if (named.size() > 1) {
            throw new ConfigurationException(
                    "The sink " + name + " has several sources. Name one of " + labels(named) + ".");
        }
        return named.get(0);
    }

    private static String labels(List<SinkConfiguration> sinks) {
        return String.join(", ", sinks.stream().map(SinkConfiguration::label).toList());
    }
}
