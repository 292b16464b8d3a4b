package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * {@code bin/tailrace run} with one sink, and otherwise default settings.
 *
 * @param sink the sink's keys
 */
public record TailraceRun(Server server, boolean tls, String sink) implements Follower {
    static final String SINK = "out";

    /** With a stdout sink. */
    public static TailraceRun printing(Server server, boolean tls, String tables) {
        return new TailraceRun(server, tls, "type = stdout, include = [\"" + tables + "\"]");
    }

    /** With further keys for the sink, which win. */
    public TailraceRun with(String keys) {
        return new TailraceRun(server, tls, sink + "\n" + keys);
    }

    @Override
    public String name() {
        return "Tailrace";
    }

    @Override
    public void notePosition(Path state) {
        Cost.of(catchUp(state));
    }

    @Override
    public ProcessBuilder follow(Path state) {
        return follow("source " + sourceBlock(), state);
    }

    /** Follows the server as this many named sources, each with its own connection, definitions and position. */
    public ProcessBuilder followAs(int sources, Path state) {
        return follow(
                IntStream.range(0, sources)
                        .mapToObj(number -> "sources.s" + number + " " + sourceBlock())
                        .collect(Collectors.joining("\n")),
                state);
    }

    private String sourceBlock() {
        return "{ host = \"%s\", port = %d, user = \"%s\", password = \"%s\", tls.mode = %s }"
                .formatted(Ports.HOST, server.port(), Server.USER, Server.PASSWORD, tls ? "required" : "disabled");
    }

    private ProcessBuilder follow(String sources, Path state) {
        Path config = state.resolve("tailrace.conf");
        Unchecked.run(() ->
                Files.writeString(config, sources + "\nstate-dir = state\nsinks." + SINK + " { " + sink + " }\n"));
        return new ProcessBuilder(program(), "run", "-c", config.toString()).directory(state.toFile());
    }

    /** The command that resumes, and ends at the end of the log. */
    public ProcessBuilder catchUp(Path state) {
        ProcessBuilder command = follow(state);
        command.command().add("--until-caught-up");
        return command;
    }

    static String program() {
        return Programs.inProject("bin/tailrace").toString();
    }
}
