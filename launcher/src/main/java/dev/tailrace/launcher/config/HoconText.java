package dev.tailrace.launcher.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigParseOptions;
import dev.tailrace.domain.error.ConfigurationException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * HOCON in which {@code include} can also be a key. The format reserves that word for {@code include "file"}, and
 * rejects {@code include = [...]}, so the key is put in quotes before the library sees it.
 */
record HoconText(Path file, int depth) implements ConfigIncluder, ConfigIncluderFile {
    private static final int MAX_DEPTH = 20;

    /** Strings and comments are matched only to pass over them. */
    private static final Pattern INCLUDE_KEY = Pattern.compile(
            "\"{3}(?s:.*?)\"{3,}|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?:#|//).*|(?<![\\w.-])(include)(?=\\s*+(?:[=:]|\\+=))");

    Config parse() {
        String text;
        try {
            text = String.join("\n", Files.readAllLines(file));
        } catch (IOException e) {
            throw new ConfigException.IO(ConfigOriginFactory.newSimple(file.toString()), "unreadable", e);
        }
        String quoted = INCLUDE_KEY.matcher(text).replaceAll(match -> match.group(1) == null ? "$0" : "\"include\"");
        return ConfigFactory.parseString(
                quoted,
                ConfigParseOptions.defaults()
                        .setOriginDescription(file.toString())
                        .setIncluder(this));
    }

    /** {@code file:line}, or empty for what came from no file of the user's. */
    static Optional<String> placeOf(@Nullable ConfigOrigin origin) {
        return origin == null || origin.lineNumber() < 0 || origin.resource() != null
                ? Optional.empty()
                : Optional.of(nameOf(origin) + ":" + origin.lineNumber());
    }

    static String nameOf(ConfigOrigin origin) {
        return origin.withLineNumber(-1).description();
    }

    @Override
    public ConfigObject include(ConfigIncludeContext context, String name) {
        Path other = file.resolveSibling(name);
        // HOCON would pass over a missing file, and with it whatever filter or TLS setting that held.
        if (!Files.isReadable(other)) {
            throw new ConfigurationException(file + " includes " + other + ", which cannot be read.");
        }
        if (depth == MAX_DEPTH) {
            throw new ConfigurationException(
                    file + " includes itself, or includes go more than " + MAX_DEPTH + " deep.");
        }
        return new HoconText(other, depth + 1).parse().root();
    }

    @Override
    public ConfigObject includeFile(ConfigIncludeContext context, File other) {
        return include(context, other.getPath());
    }

    @Override
    public ConfigIncluder withFallback(ConfigIncluder fallback) {
        return this;
    }
}
