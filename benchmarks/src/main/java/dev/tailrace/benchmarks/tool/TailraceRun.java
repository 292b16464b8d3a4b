package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** {@code bin/tailrace run} with a stdout sink and default settings. */
public record TailraceRun(boolean tls) implements RowPrinter {
    @Override
    public String name() {
        return "Tailrace";
    }

    @Override
    public void notePosition(Server server, Path state) {
        Cost.of(finish(server, state, 0));
    }

    @Override
    public ProcessBuilder follow(Server server, Path state) {
        return follow(server, state, "type = stdout");
    }

    ProcessBuilder follow(Server server, Path state, String sink) {
        Path config = state.resolve("tailrace.conf");
        Unchecked.run(() -> Files.writeString(config, """
                source { host = "%s", port = %d, user = "%s", password = "%s", tls.mode = %s }
                state-dir = state
                sinks.out { %s }
                """.formatted(
                        Ports.HOST, server.port(), Server.USER, Server.PASSWORD, tls ? "required" : "disabled", sink)));
        return new ProcessBuilder(Programs.inProject("bin/tailrace").toString(), "run", "-c", config.toString())
                .directory(state.toFile());
    }

    /** The command that copies the tables, and ends. The state folder must be empty. */
    ProcessBuilder snapshot(Server server, Path state) {
        ProcessBuilder command = finish(server, state, 0);
        Unchecked.run(() -> Files.writeString(
                state.resolve("tailrace.conf"), "sinks.out.start = snapshot\n", StandardOpenOption.APPEND));
        return command;
    }

    @Override
    public ProcessBuilder finish(Server server, Path state, int rows) {
        ProcessBuilder command = follow(server, state);
        command.command().add("--until-caught-up");
        return command;
    }
}
