package dev.tailrace.launcher.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.launcher.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;

/** Asks for a password on the terminal. {@link System#console} will not, once standard output is redirected. */
public final class PasswordPrompt {
    /** The shell turns the echo on again even if Ctrl-C ends this process first. */
    private static final String SCRIPT = """
            saved=$(stty -g) || exit 1
            trap 'stty "$saved"; echo >&2' EXIT
            trap 'exit 1' INT TERM HUP
            stty -echo
            printf 'Password for %s: ' "$1" >&2
            IFS= read -r password && printf %s "$password"
            """;

    private PasswordPrompt() {}

    /** With no terminal, the password is empty. */
    public static String ask(String account) {
        if (!Terminal.isInput()) {
            return "";
        }
        try {
            Process shell = new ProcessBuilder("/bin/sh", "-c", SCRIPT, "sh", account)
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(
                            ProcessBuilder.Redirect.appendTo(Path.of("/dev/tty").toFile()))
                    .start();
            String password = new String(shell.getInputStream().readAllBytes(), UTF_8);
            if (shell.onExit().join().exitValue() != 0) {
                throw new ConfigurationException("No password was entered.");
            }
            return password;
        } catch (IOException e) {
            throw new ConfigurationException("Cannot ask for the password. Set TAILRACE_PASSWORD instead.", e);
        }
    }
}
