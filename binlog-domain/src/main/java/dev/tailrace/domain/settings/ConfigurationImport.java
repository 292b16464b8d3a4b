package dev.tailrace.domain.settings;

import java.nio.file.Path;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Translates another tool's configuration, for {@code tailrace import}. Found by {@link ServiceLoader}. */
public interface ConfigurationImport {
    /** The name that selects it on the command line. */
    String tool();

    /**
     * Returns the text of a whole configuration file, which goes on from where the tool has stopped.
     *
     * @param position what the user gave for where that is, in the tool's own form
     * @throws ConfigurationException that names what cannot be carried over
     */
    String translate(Path file, @Nullable String position);
}
