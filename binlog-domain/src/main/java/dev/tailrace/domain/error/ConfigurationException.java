package dev.tailrace.domain.error;

import org.jspecify.annotations.Nullable;

/** What the user typed or configured is wrong. The command line exits with status 2. */
public class ConfigurationException extends TailraceException {
    private static final long serialVersionUID = 1;

    public ConfigurationException(String message) {
        super(message);
    }

    public ConfigurationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
