package dev.tailrace.launcher.config;

import dev.tailrace.domain.error.ConfigurationException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the one {@code source}, or else the named {@code sources}. */
final class SourceBlocks {
    /** No dot or underscore, so that those can set a source's name apart in that of a topic or a table. */
    private static final String NAME = "[a-z][a-z0-9-]{0,31}";

    private final Map<String, SourceConfiguration> sources = new LinkedHashMap<>();
    private final boolean named;

    SourceBlocks(HoconSettings root) {
        named = root.isGiven("sources");
        if (!named) {
            sources.put("", new SourceConfiguration(root.block("source"), null, null));
            return;
        }
        if (root.isGiven("source")) {
            throw root.invalid("sources", "takes the place of source. Remove one of them");
        }
        HoconSettings blocks = root.block("sources");
        if (blocks.keys().isEmpty()) {
            throw root.invalid("sources", "needs at least one source, such as: sources { eu { user = cdc } }");
        }
        List<String> former = new ArrayList<>();
        for (String name : blocks.keys()) {
            if (!name.matches(NAME)) {
                throw blocks.invalid(
                        name, "needs a name of at most 32 lower-case letters, digits and hyphens, with a letter first");
            }
            if (blocks.block(name).flag(SourceConfiguration.WAS_SOURCE).orElse(false)) {
                former.add(name);
            }
        }
        if (former.size() > 1) {
            throw blocks.block(former.get(1))
                    .invalid(SourceConfiguration.WAS_SOURCE, "is true of " + former.get(0) + " too. Only one can be");
        }
        for (String name : blocks.keys()) {
            SourceConfiguration source =
                    new SourceConfiguration(blocks.block(name), name, former.isEmpty() ? null : former.get(0));
            // A source that no sink takes yet is checked all the same.
            source.servers(0);
            source.reconnect();
            sources.put(name, source);
        }
    }

    boolean areNamed() {
        return named;
    }

    /** @param name null for the only one */
    SourceConfiguration named(@Nullable String name) {
        SourceConfiguration source = name == null && sources.size() == 1
                ? sources.values().iterator().next()
                : sources.get(name);
        if (source == null) {
            throw new ConfigurationException(
                    named
                            ? "Pass --source with one of " + String.join(", ", sources.keySet()) + "."
                            : "The file has one source, with no name. Remove --source.");
        }
        return source;
    }

    List<SourceConfiguration> takenBy(HoconSettings sink) {
        if (!named) {
            return List.copyOf(sources.values());
        }
        Set<String> names = new TreeSet<>(sink.texts(Binding.SOURCES_KEY).orElse(List.copyOf(sources.keySet())));
        if (names.isEmpty() || !sources.keySet().containsAll(names)) {
            throw sink.invalid(
                    Binding.SOURCES_KEY,
                    "must list some of " + String.join(", ", sources.keySet()) + ". Remove it to take them all");
        }
        return names.stream().map(sources::get).toList();
    }
}
