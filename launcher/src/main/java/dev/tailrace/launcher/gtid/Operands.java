package dev.tailrace.launcher.gtid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.GtidPosition;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Turns the command's arguments, which are pasted text, {@code @FILE} or {@code -}, into positions. */
final class Operands {
    private static final String STANDARD_INPUT = "-";
    private static final int MAX_MEBIBYTES = 32;

    private Operands() {}

    static List<GtidPosition> read(List<String> arguments, InputStream standardInput) {
        if (Collections.frequency(arguments, STANDARD_INPUT) > 1) {
            throw new ConfigurationException("Only one set can come from standard input. Give the other as @FILE.");
        }
        List<GtidPosition> positions = new ArrayList<>();
        for (String argument : arguments) {
            String name = positions.isEmpty() ? "A" : "B";
            try {
                positions.add(GtidPosition.parse(Paste.gtidsIn(text(argument, standardInput))));
            } catch (IllegalArgumentException e) {
                throw new ConfigurationException(name + ": " + e.getMessage() + ".", e);
            } catch (IOException e) {
                throw new ConfigurationException(name + ": Cannot read " + e.getMessage() + ".", e);
            }
        }
        return positions;
    }

    private static String text(String argument, InputStream standardInput) throws IOException {
        if (argument.equals(STANDARD_INPUT)) {
            return text(standardInput);
        }
        // Two at signs begin a pasted heading, such as @@gtid_executed.
        if (argument.startsWith("@") && !argument.startsWith("@@")) {
            try (InputStream file = new FileInputStream(argument.substring(1))) {
                return text(file);
            }
        }
        return argument;
    }

    private static String text(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_MEBIBYTES << 20);
        if (in.read() >= 0) {
            throw new IllegalArgumentException("The text is over the limit of " + MAX_MEBIBYTES + " MiB for one set");
        }
        if (bytes.length == 0) { // A client prints at least a line end, even for the empty set.
            throw new IllegalArgumentException("The input has no bytes, as when the command that writes it"
                    + " fails. For the empty set, give '' or a blank line");
        }
        return new String(bytes, UTF_8);
    }
}
