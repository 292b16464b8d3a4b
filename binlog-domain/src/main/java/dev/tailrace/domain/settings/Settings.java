package dev.tailrace.domain.settings;

import dev.tailrace.domain.error.ConfigurationException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One block of the configuration. A getter returns empty for a missing key, and throws a {@link ConfigurationException}
 * with the file, line and key for a value of the wrong kind.
 */
public interface Settings {
    Set<String> keys();

    /**
     * Where the configuration has several named {@code sources}, a sink is made once for each that it takes, and this is that
     * one's name. Empty under the single {@code source}.
     */
    default Optional<String> source() {
        return Optional.empty();
    }

    /** Whether the sink is made for other sources too, from these same settings. */
    default boolean hasSeveralSources() {
        return false;
    }

    /**
     * Keeps a name under which something is stored apart from that of other sources, by adding the separator and the
     * source's name. It adds nothing under the single {@code source}, or for the one that says {@code was-source}. The
     * name that {@code SinkProvider.create} gets has been through this already.
     */
    default String perSource(String name, String separator) {
        return name;
    }

    /**
     * Fills in {@code {source}} in the name of something that two sources must not share.
     *
     * @throws ConfigurationException if the sink has several sources and the template is the same for them all
     */
    default String fillSource(String key, String template) {
        if (hasSeveralSources() && !template.contains("{source}")) {
            throw invalid(
                    key,
                    "would be shared by several sources. Put {source} in it, in double quotes, or give each source a"
                            + " sink of its own with sources = [NAME]");
        }
        return source().map(name -> template.replace("{source}", name)).orElse(template);
    }

    boolean isBlock(String key);

    Optional<String> text(String key);

    /** A list of strings; a single string counts as a list of one. */
    Optional<List<String>> texts(String key);

    Optional<Boolean> flag(String key);

    Optional<Long> integer(String key, long min, long max);

    /** A size such as {@code 16 MiB}. */
    Optional<Long> bytes(String key);

    Optional<Duration> duration(String key);

    /** A path, resolved against the configuration file's folder. */
    Optional<Path> path(String key);

    /** One of the constants, in any case and with dashes for underscores. */
    <E extends Enum<E>> Optional<E> choice(String key, Class<E> choices);

    /** A nested block, which is empty if missing. It fails on any key outside {@code knownKeys}. */
    Settings block(String key, Set<String> knownKeys);

    /** A nested block whose keys the user chooses, such as HTTP headers. It is empty if missing. */
    Settings block(String key);

    /** A list of blocks, which is empty if missing. It fails on any key outside {@code knownKeys}. */
    List<Settings> blocks(String key, Set<String> knownKeys);

    /** An error that points at the key's line, or at the block's if the key is missing. */
    ConfigurationException invalid(String key, String problem);

    default String requiredText(String key) {
        return text(key).orElseThrow(() -> invalid(key, "is required"));
    }
}
