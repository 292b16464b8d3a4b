package dev.tailrace.launcher.config;

import com.typesafe.config.ConfigFactory;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;

/** Builds sinks through the providers on the class path. */
public final class SinkTypes {
    private SinkTypes() {}

    /** A sink that is configured by flags, with no file. */
    public static Sink create(String type, Map<String, String> options) {
        Map<String, String> values = new HashMap<>(options);
        values.put("type", type);
        HoconSettings settings =
                HoconSettings.root(ConfigFactory.parseMap(values, "command line"), ConfigFactory.empty(), Path.of(""));
        return create(type, settings, Set.of());
    }

    static Sink create(String name, HoconSettings block, Set<String> commonKeys) {
        SinkProvider provider = providerFor(block);
        Set<String> keys = new HashSet<>(commonKeys);
        keys.add("type");
        keys.addAll(provider.keys());
        return provider.create(name, block.allowOnly(keys));
    }

    private static SinkProvider providerFor(Settings block) {
        Map<String, SinkProvider> providers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try {
            for (SinkProvider provider : ServiceLoader.load(SinkProvider.class)) {
                if (providers.put(provider.type(), provider) != null) {
                    throw new ConfigurationException(
                            "Two plugins provide the sink type '" + provider.type() + "'. Remove one of them.");
                }
            }
        } catch (ServiceConfigurationError e) {
            throw new ConfigurationException("A sink plugin cannot be loaded: " + e.getMessage(), e);
        }
        Optional<String> type = block.text("type");
        SinkProvider provider = providers.get(type.orElse(""));
        if (provider == null) {
            String problem = type.isEmpty() ? "is required" : "cannot be '" + type.get() + "'";
            throw block.invalid(
                    "type",
                    problem + ". Valid types: " + String.join(", ", providers.keySet())
                            + ". A plugin's jar goes in TAILRACE_CLASSPATH");
        }
        return provider;
    }
}
