package dev.tailrace.launcher.init;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.launcher.login.PasswordPrompt;
import dev.tailrace.launcher.terminal.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/**
 * What {@code init} says and asks. With nobody to ask, a question takes its default, and one without a default fails with
 * the flag that answers it.
 */
public final class Dialogue {
    private static final int WIDTH = 78;

    private final @Nullable BufferedReader in;
    private final PrintWriter out;
    private final Ansi ansi;

    /** @param in null without a terminal */
    public Dialogue(@Nullable BufferedReader in, PrintWriter out, Ansi ansi) {
        this.in = in;
        this.out = out;
        this.ansi = ansi;
    }

    boolean isInteractive() {
        return in != null;
    }

    void say(String text) {
        paragraph("", text);
    }

    void good(String text) {
        paragraph("@|green ok|@    ", text);
    }

    void warn(String text) {
        paragraph("@|bold,yellow WARN|@  ", text);
    }

    void fail(String text) {
        paragraph("@|bold,red FAIL|@  ", text);
    }

    /** Lines to be copied, so they are never wrapped. */
    void show(List<String> lines) {
        out.println();
        lines.forEach(line -> out.println("    " + Printable.of(line)));
        out.flush();
    }

    private void paragraph(String mark, String text) {
        String indent = " ".repeat(Ansi.OFF.string(mark).length());
        out.println();
        out.println(ansi.string(mark) + String.join("\n" + indent, Printable.wrapped(text, WIDTH - indent.length())));
        out.flush();
    }

    /**
     * Asks until the answer can be read.
     *
     * @param fallback what Enter alone answers
     * @param reading throws a {@link ConfigurationException} that says what is wrong with an answer
     */
    <T> T ask(String question, @Nullable String fallback, String flag, Function<String, T> reading) {
        if (in == null) {
            if (fallback == null) {
                throw new ConfigurationException("There is no terminal to ask on. Pass " + flag + ".");
            }
            return reading.apply(fallback);
        }
        while (true) {
            String typed = line(in, question, fallback);
            String answer = typed.isEmpty() ? fallback : typed;
            try {
                if (answer != null) {
                    return reading.apply(answer);
                }
            } catch (ConfigurationException e) {
                say(String.valueOf(e.getMessage()));
            }
        }
    }

    /** @param fallback null where nothing but the user's own word will do */
    boolean confirm(String question, @Nullable String fallback, String flag) {
        return ask(question + " (yes/no)", fallback, flag, answer -> switch (answer.toLowerCase(Locale.ROOT)) {
            case "y", "yes" -> true;
            case "n", "no" -> false;
            default -> throw new ConfigurationException("Type yes or no.");
        });
    }

    /** Empty without a terminal. */
    String password(String account) {
        return isInteractive() ? PasswordPrompt.ask(Printable.of(account)) : "";
    }

    private String line(BufferedReader terminal, String question, @Nullable String fallback) {
        String hint = fallback == null || fallback.isEmpty() ? "" : " [" + fallback + "]";
        out.print(ansi.string("\n@|bold,cyan ?|@ ") + Printable.of(question + hint) + ": ");
        out.flush();
        try {
            String line = terminal.readLine();
            if (line == null) {
                out.println();
                out.flush();
                throw new TailraceException("The input has ended. Nothing was written.");
            }
            return line.strip();
        } catch (IOException e) {
            throw new TailraceException("Cannot read from the terminal. Nothing was written.", e);
        }
    }
}
