package dev.tailrace.launcher.choice;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import java.util.Comparator;
import java.util.Map;

/** The reader words its remedies for a sink and its configuration file. A command has flags in their place. */
public final class FlagWording {
    private static final Map<String, String> OF_ANY_SERVER = Map.of(
            ", or 'start = earliest'", "",
            ", or use 'start = latest'", "",
            "name it in the sink's 'schema'", "pass it with --schema",
            "run 'tailrace checkpoint skip -c FILE SINK (\\S+)'", "exclude its table, or start after $1");
    private static final Map<String, String> OF_FLAGS = Map.of(
            "set tls\\.mode = ", "pass --tls-mode ",
            "with tls\\.mode", "with --tls-mode",
            "Set tls\\.ca to", "Set --tls-ca to",
            "tls\\.mode = ", "--tls-mode ",
            "set server-public-key to", "set server-public-key-path in ~/.my.cnf to",
            "set fetch-server-public-key", "set get-server-public-key there");

    private FlagWording() {}

    /** Of the same kind, as far as the exit status goes. */
    public static RuntimeException of(RuntimeException failure, Input input) {
        if (!(failure instanceof TailraceException) || input.server() == null) {
            return failure;
        }
        String original = String.valueOf(failure.getMessage());
        String message = reworded(input.hasConfiguration() ? original : reworded(original, OF_FLAGS), OF_ANY_SERVER);
        if (message.equals(original)) {
            return failure;
        }
        return failure instanceof ConfigurationException
                ? new ConfigurationException(message, failure)
                : new TailraceException(message, failure);
    }

    /** The longest phrase first, since it may hold a shorter one. */
    private static String reworded(String message, Map<String, String> phrases) {
        String text = message;
        for (String phrase : phrases.keySet().stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList()) {
            text = text.replaceAll(phrase, phrases.get(phrase));
        }
        return text;
    }
}
