package dev.tailrace.domain.sink;

import dev.tailrace.domain.settings.Settings;
import java.util.ServiceLoader;
import java.util.Set;

/** The entry point of a sink plugin, found by {@link ServiceLoader}. Keep its constructor trivial. */
public interface SinkProvider {
    /** The name that {@code type} selects in the configuration. */
    String type();

    /** The keys that this sink reads. Any other key, beyond those that every sink has, is an error. */
    Set<String> keys();

    /**
     * Checks the settings and builds the sink, without touching the destination.
     *
     * @param name the sink's, or {@code SINK@SOURCE} under {@code sources}. No other instance has it, so a checkpoint
     *     can be stored under it.
     * @throws ConfigurationException from {@link Settings#invalid}
     */
    Sink create(String name, Settings settings);
}
