package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * {@code bin/tailrace run} with one sink, and otherwise default settings.
 *
 * @param sink the sink's keys
 */
public record TailraceRun(Server server, boolean tls, String sink) implements Follower {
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
        Path config = state.resolve("tailrace.conf");
        Unchecked.run(() -> Files.writeString(config, """
                source { host = "%s", port = %d, user = "%s", password = "%s", tls.mode = %s }
                state-dir = state
                sinks.out { %s }
                """.formatted(
                        Ports.HOST, server.port(), Server.USER, Server.PASSWORD, tls ? "required" : "disabled", sink)));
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
