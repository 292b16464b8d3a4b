package dev.tailrace.it.product;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.it.support.Unchecked;
import java.io.OutputStream;

/** A shell command in a real terminal, which {@code script} provides, with a user who reads and types. */
public final class Conversation implements AutoCloseable {
    private final Run run;
    private int read;

    public Conversation(Tailrace tailrace, String command) {
        ProcessBuilder builder = tailrace.command("/usr/bin/script", "-qefc", command, "/dev/null");
        builder.environment().put("NO_COLOR", "1");
        run = new Run(builder);
    }

    /** Waits for the text, and returns all that has been shown since the last wait, up to its end. */
    public String await(String text) {
        try {
            run.await("'" + text + "'", () -> screen().indexOf(text, read) >= 0);
        } catch (AssertionError e) {
            throw new AssertionError("The terminal shows no '" + text + "':\n" + screen(), e);
        }
        String screen = screen();
        int from = read;
        read = screen.indexOf(text, read) + text.length();
        return screen.substring(from, read);
    }

    /** Types a line once the question is there, and returns what was shown before. */
    public String answer(String question, String answer) {
        String shown = await(question);
        type(answer);
        return shown;
    }

    public void type(String line) {
        OutputStream keys = run.process().getOutputStream();
        Unchecked.run(() -> {
            keys.write((line + "\n").getBytes(UTF_8));
            keys.flush();
        });
    }

    public String screen() {
        return run.stdout().replace("\r", "");
    }

    public int awaitExit() {
        return run.awaitExit();
    }

    @Override
    public void close() {
        run.close();
    }
}
