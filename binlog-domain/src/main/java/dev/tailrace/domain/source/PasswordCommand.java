package dev.tailrace.domain.source;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.settings.SecretText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a {@code password-command}. Its text and all that it prints may hold secrets, so no error repeats them. */
final class PasswordCommand {
    private static final String TRY_IT = " Run it by hand, as the user that runs Tailrace, to see why.";
    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;

    private PasswordCommand() {}

    static String run(String line, ServerSettings server) {
        ProcessBuilder builder =
                new ProcessBuilder("/bin/sh", "-c", line).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("TAILRACE_HOST", server.host());
        builder.environment().put("TAILRACE_PORT", Integer.toString(server.port()));
        builder.environment().put("TAILRACE_USER", server.login().user());
        String subject = "The password-command for " + server.address();
        try {
            Process process = builder.start();
            try (InputStream output = process.getInputStream()) {
                process.getOutputStream().close();
                awaitSuccess(process, server.connectTimeout().toMillis(), subject);
                // The end of the output may never come, if the command has left a helper running.
                return oneLine(SecretText.decode(output.readNBytes(output.available())), subject);
            } finally {
                end(process);
            }
        } catch (CharacterCodingException e) {
            throw new ConfigurationException(subject + " must print UTF-8 text.");
        } catch (IOException e) {
            throw new TransientException(subject + " cannot be run: " + e.getMessage() + ".");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TransientException(subject + " was interrupted.");
        }
    }

    private static void awaitSuccess(Process process, long millis, String subject) throws InterruptedException {
        if (!process.waitFor(millis, TimeUnit.MILLISECONDS)) {
            throw new TransientException(
                    subject + " has not ended within connect-timeout, " + millis + " ms." + TRY_IT);
        }
        int status = process.exitValue();
        if (status == NOT_EXECUTABLE || status == NOT_FOUND) {
            throw new ConfigurationException(subject + " names a program that is missing or may not be run. Give its"
                    + " absolute path, and check its permissions.");
        }
        if (status != 0) {
            throw new TransientException(subject + " ended with status " + status + "." + TRY_IT);
        }
    }

    private static String oneLine(String output, String subject) {
        if (output.isEmpty()) {
            throw new TransientException(subject + " printed nothing." + TRY_IT);
        }
        if (output.contains("\n")) {
            throw new ConfigurationException(subject + " printed several lines. It must print the password alone.");
        }
        return output;
    }

    private static void end(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> started = process.descendants().toList();
            process.destroyForcibly();
            started.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
