package dev.tailrace.it.product;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the scripts in {@code bin/} in a working folder of its own, where checkpoints last from one run to the next. */
public final class Tailrace implements AutoCloseable {
    private static final String CONFIG = "tailrace.conf";

    /** Under nohup, which the product would inherit, so that no test could reload it. */
    private static final boolean IGNORES_HANGUP = Files.exists(Path.of("/proc/self/status"))
            && Programs.text(Path.of("/proc/self/status"))
                    .lines()
                    .anyMatch(line -> line.matches("SigIgn:.*[13579bdf]"));

    private final Path folder = Scratch.folder("product");
    private final Map<String, String> environment = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();

    public Path folder() {
        return folder;
    }

    /** Sets a variable for later runs. */
    public Tailrace environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Configures one stdout sink, named {@code out}, for this database. Later lines override earlier ones. */
    public Tailrace configure(Database database, String... hocon) {
        return configure(
                database.server(),
                "sinks.out { type = stdout, include = [\"" + database.name() + ".*\"] }",
                String.join("\n", hocon));
    }

    /** Configures the source, with verified TLS if offered. Lines such as {@code source.port = 1234} override that. */
    public Tailrace configure(Server server, String... hocon) {
        return configure(
                "source { " + sourceKeys(server) + " }\nstate-dir = state\n" + String.join("\n", hocon) + "\n");
    }

    /** What a source's block needs to follow the server. */
    public static String sourceKeys(Server server) {
        String tls = server.kind().offersTls()
                ? "tls.ca = \"" + Authority.shared().certificate() + "\""
                : "tls.mode = disabled";
        return "host = \"%s\", port = %d, user = \"%s\", password = \"%s\", %s"
                .formatted(Ports.HOST, server.port(), Server.USER, Server.PASSWORD, tls);
    }

    /** A line that names these loopback ports as {@code source.hosts}, and takes back the single host. */
    public static String hosts(int... ports) {
        return IntStream.of(ports)
                .mapToObj(port -> "\"" + Ports.HOST + ":" + port + "\"")
                .collect(Collectors.joining(", ", "source { host = null, hosts = [", "] }"));
    }

    /** Writes the whole configuration file. */
    public Tailrace configure(String hocon) {
        Unchecked.run(() -> Files.writeString(configFile(), hocon));
        return this;
    }

    public Path configFile() {
        return folder.resolve(CONFIG);
    }

    /** Starts {@code tailrace run}. A new sink at {@code latest} may miss what is written next: catch up first. */
    public Run follow() {
        return start("run", "-c", CONFIG);
    }

    /**
     * Runs {@code tailrace run --until-caught-up}, which must succeed. The first call fixes where a new sink starts.
     */
    public Run catchUp() {
        return startCatchingUp().awaitSuccess();
    }

    public Run startCatchingUp() {
        return start("run", "-c", CONFIG, "--until-caught-up");
    }

    /** Runs a command that takes the configuration file, such as {@code verify}, to its end. */
    public Run finish(String command, String... arguments) {
        List<String> all = new ArrayList<>(List.of(command, "-c", CONFIG));
        all.addAll(List.of(arguments));
        Run run = start(all.toArray(String[]::new));
        run.awaitExit();
        return run;
    }

    /** Starts {@code bin/tailrace} with any arguments. */
    public Run start(String... arguments) {
        return startProgram("bin/tailrace", arguments);
    }

    /** Starts any script of the project, such as {@code bin/proxysql_binlog_reader}. */
    public Run startProgram(String script, String... arguments) {
        ProcessBuilder builder = command(script, arguments);
        Run run = new Run(builder);
        runs.add(run);
        return run;
    }

    /** For a test that needs the process's pipes. The caller ends it. */
    public ProcessBuilder command(String script, String... arguments) {
        List<String> command = new ArrayList<>(IGNORES_HANGUP ? List.of("env", "--default-signal=HUP") : List.of());
        command.add(Programs.inProject(script).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        builder.environment()
                .merge(
                        "TAILRACE_JAVA_OPTS",
                        System.getProperty("product.flags", ""),
                        (own, common) -> common + " " + own);
        return builder;
    }

    /** Kills whatever still runs. */
    @Override
    public void close() {
        runs.forEach(Run::close);
    }
}
