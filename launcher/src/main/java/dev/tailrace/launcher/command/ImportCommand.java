package dev.tailrace.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.settings.ConfigurationImport;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Prints a configuration that takes over from another tool. Stop that tool first.",
        footer = {
            "%nExamples:",
            "  tailrace import debezium shop.json --offset offsets.json > tailrace.conf",
            "  tailrace import maxwell config.properties --position binlog.000007:3611",
            "  tailrace import replicatord replicatord.yml > tailrace.conf"
        })
public final class ImportCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "TOOL",
            description = "debezium, maxwell, or replicatord, the MySQL-to-Tarantool replicator.")
    private String tool = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "That tool's configuration.")
    private Path file = Path.of("");

    @Option(
            names = {"--offset", "--position"},
            paramLabel = "WHERE",
            description =
                    "Where the tool stopped. For Debezium, a file with its stored offset. For Maxwell, its FILE:OFFSET or GTID set.")
    private @Nullable String position;

    @Override
    public Integer call() {
        Map<String, ConfigurationImport> imports = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ServiceLoader.load(ConfigurationImport.class).forEach(each -> imports.put(each.tool(), each));
        ConfigurationImport chosen = imports.get(tool);
        if (chosen == null) {
            throw new ConfigurationException("There is no import from '" + tool + "'. Valid tools: "
                    + String.join(", ", imports.keySet()) + ".");
        }
        // Configuration files are UTF-8, whatever the terminal's charset.
        System.out.writeBytes(chosen.translate(file, position).getBytes(UTF_8));
        if (System.out.checkError()) {
            throw new TailraceException("The configuration could not be written to stdout.");
        }
        return 0;
    }
}
