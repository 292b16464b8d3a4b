package dev.tailrace.launcher.config;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigFactory;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.launcher.plugin.PluginFolder;
import dev.tailrace.launcher.plugin.SinkCatalog;
import dev.tailrace.launcher.plugin.SinkType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds sinks through their providers. */
public final class SinkTypes {
    static final String FOLDER_KEY = "plugin-dir";

    private final Path folder;
    private final SinkCatalog catalog;

    SinkTypes(Settings root) {
        folder = folder(root);
        catalog = SinkCatalog.including(folder).requireSound();
    }

    /** A built-in sink that is configured by flags, with no file. */
    public static Sink create(String type, Map<String, String> options) {
        HoconSettings settings = HoconSettings.root(ConfigFactory.parseMap(options, "command line"), Path.of(""));
        return create(requireNonNull(SinkCatalog.ofClassPath().find(type), type), type, settings, Set.of());
    }

    /** The plugin folder of a configuration file, whose other keys need not be right yet. */
    public static Path folderIn(Path file) {
        Path base = requireNonNull(file.toAbsolutePath().getParent());
        return folder(HoconSettings.root(HoconFile.parse(file), base));
    }

    Sink create(String name, HoconSettings block, Set<String> commonKeys) {
        Optional<String> type = block.text("type");
        SinkType found = catalog.find(type.orElse(""));
        if (found == null) {
            String problem = type.isEmpty() ? "is required" : "cannot be '" + type.get() + "'";
            String valid = catalog.types().stream().map(SinkType::name).collect(Collectors.joining(", "));
            throw block.invalid("type", problem + ". Valid types: " + valid + ". A plugin's jar goes in " + folder);
        }
        return create(found, name, block, commonKeys);
    }

    private static Sink create(SinkType type, String name, HoconSettings block, Set<String> commonKeys) {
        Set<String> keys = new HashSet<>(commonKeys);
        keys.add("type");
        keys.addAll(type.provider().keys());
        return type.provider().create(name, block.allowOnly(keys));
    }

    static Path folder(Settings root) {
        Path named = root.path(FOLDER_KEY).orElse(null);
        if (named != null && !Files.isDirectory(named)) {
            throw root.invalid(FOLDER_KEY, "names " + named + ", which is not a folder");
        }
        return named == null ? PluginFolder.standard() : named;
    }
}
