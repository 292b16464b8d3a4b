package dev.tailrace.domain.sink;

import dev.tailrace.domain.settings.Settings;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * The entry point of a sink plugin, found by {@link ServiceLoader}. It is loaded even if no sink has its type, so keep its
 * constructor and static fields trivial. During each call of a plugin, its class loader is the thread's context class
 * loader.
 */
public interface SinkProvider {
    /** The name that {@code type} selects in the configuration. No other plugin or built-in sink may have it. */
    String type();

    /** The keys that this sink reads. Any other key, beyond those that every sink has, is an error. */
    Set<String> keys();

    /**
     * Checks the settings and builds the sink, without touching the destination. It is called for each source that the
     * sink takes, and those instances run side by side. It is also called for sinks that are only checked and closed.
     *
     * @param name the sink's, or {@code SINK@SOURCE} under {@code sources}. No other instance has it, so a checkpoint
     *     can be stored under it.
     * @throws ConfigurationException from {@link Settings#invalid}
     */
    Sink create(String name, Settings settings);
}
