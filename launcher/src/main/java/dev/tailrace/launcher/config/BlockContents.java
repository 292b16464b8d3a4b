package dev.tailrace.launcher.config;

import dev.tailrace.engine.rules.RuleSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** A block's values and the content of the files that it reads, by which a reload tells whether it has changed. */
final class BlockContents {
    /** Other paths may lead to files that the sink writes. Kafka's key stores have keys that end in "location". */
    private static final Set<String> FILES_READ =
            Set.of("ca", "ca-folder", "certificate", "key", "server-public-key", "schema", "location");

    /** It holds secrets, which is why this is no record. */
    private final Map<String, Object> values = new HashMap<>();

    private final Path folder;

    BlockContents(Map<String, ?> own, Map<String, ?> defaults, Path folder) {
        this.folder = folder;
        addAll("", defaults);
        // A sink's own rules do not hide those of the defaults.
        Object sharedRules = defaults.get(RuleSettings.RULES);
        if (sharedRules != null) {
            values.put("defaults/" + RuleSettings.RULES, sharedRules);
        }
        addAll("", own);
        // Which other sources a sink takes is nothing to the pipeline of this one.
        values.remove("/" + Binding.SOURCES_KEY);
    }

    boolean mentions(String text) {
        return values.values().stream().anyMatch(value -> value.toString().contains(text));
    }

    boolean matches(BlockContents other) {
        return values.equals(other.values);
    }

    private void addAll(String prefix, Map<?, ?> block) {
        for (Map.Entry<?, ?> entry : block.entrySet()) {
            String key = entry.getKey().toString();
            String path = prefix + "/" + key;
            Object value = entry.getValue();
            if (value instanceof Map<?, ?> inner) {
                addAll(path, inner);
            } else if (value instanceof String file && FILES_READ.contains(key.substring(key.lastIndexOf('.') + 1))) {
                values.put(path, file + " " + checksum(file));
            } else if (value != null) {
                values.put(path, value);
            }
        }
    }

    /** Zero for what cannot be read, which whoever needs it reports. */
    private long checksum(String name) {
        try {
            Path path = folder.resolve(name);
            if (name.isEmpty() || !Files.isDirectory(path)) {
                return checksum(path);
            }
            try (Stream<Path> files = Files.list(path)) {
                return files.mapToLong(BlockContents::checksum).sum();
            }
        } catch (IOException | InvalidPathException e) {
            return 0;
        }
    }

    private static long checksum(Path file) {
        if (!Files.isRegularFile(file)) {
            return 0;
        }
        CRC32C crc = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), crc)) {
            in.transferTo(OutputStream.nullOutputStream());
            return crc.getValue();
        } catch (IOException e) {
            return 0;
        }
    }
}
