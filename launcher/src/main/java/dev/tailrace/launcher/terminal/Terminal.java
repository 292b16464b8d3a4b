package dev.tailrace.launcher.terminal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** Which of the standard streams are terminals. {@link System#console} speaks only of input and output together. */
public final class Terminal {
    private Terminal() {}

    public static boolean isInput() {
        return isTerminal("/dev/stdin");
    }

    public static boolean isOutput() {
        return isTerminal("/dev/stdout");
    }

    public static boolean showsColour() {
        return isOutput()
                && Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
    }

    static boolean isTerminal(String descriptor) {
        try {
            String device = Path.of(descriptor).toRealPath().toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return false;
        }
    }
}
