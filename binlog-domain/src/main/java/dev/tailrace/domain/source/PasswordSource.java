package dev.tailrace.domain.source;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.settings.SecretText;
import java.nio.file.Path;
import java.util.function.Function;

/** Gives the password anew for each login, so that it can be a token that expires. Any thread may ask it. */
public final class PasswordSource {
    private final Function<ServerSettings, String> passwords;
    private volatile boolean accepted;

    /** @param passwords throws a {@link TransientException} if it may have one later */
    public PasswordSource(Function<ServerSettings, String> passwords) {
        this.passwords = passwords;
    }

    /** A file that is missing or empty may be in the middle of being replaced. */
    public static PasswordSource file(Path file) {
        return new PasswordSource(server -> SecretText.read(file)
                .filter(password -> !password.isEmpty())
                .orElseThrow(() -> new TransientException(
                        "The password-file " + file + " is missing or empty. Write the password to it.")));
    }

    /** What a line of shell prints. */
    public static PasswordSource command(String line) {
        return new PasswordSource(server -> PasswordCommand.run(line, server));
    }

    String passwordFor(ServerSettings server) {
        return passwords.apply(server);
    }

    void noteAccepted() {
        accepted = true;
    }

    boolean wasEverAccepted() {
        return accepted;
    }
}
