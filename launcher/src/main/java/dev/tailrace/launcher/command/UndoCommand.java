package dev.tailrace.launcher.command;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.table.TableFacts;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.launcher.choice.ChangeListener;
import dev.tailrace.launcher.choice.ChoiceOptions;
import dev.tailrace.launcher.choice.ChosenChanges;
import dev.tailrace.launcher.choice.Input;
import dev.tailrace.launcher.choice.InputOptions;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.sql.script.ClientScript;
import dev.tailrace.sql.undo.Undo;
import dev.tailrace.sql.undo.UndoPlan;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "undo",
        description = "Prints the SQL that takes the chosen changes back. It never writes to a server.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  tailrace undo --since 15m --include shop.orders --operations delete > undo.sql",
            "  tailrace undo --transaction 0-1-4711 binlog.000007 --schema schema.sql"
        })
public final class UndoCommand implements Callable<Integer> {
    @Mixin
    private InputOptions inputOptions = new InputOptions();

    @Mixin
    private ChoiceOptions choice = new ChoiceOptions();

    @Option(names = "--partial", description = "Take back what can be, and list the rest in the script.")
    private boolean partial;

    @Option(names = "--temp-dir", paramLabel = "FOLDER", description = "Where the rows wait until all are read.")
    private Path temporaryFolder = Sources.temporarySpillFolder();

    private final PrintWriter err = new PrintWriter(System.err, true, Charset.defaultCharset());

    @Override
    public Integer call() {
        Input input = inputOptions.resolve();
        try (Undo undo =
                new Undo(temporaryFolder, choice.tables(), !input.files().isEmpty())) {
            new ChosenChanges(input, choice).forEach(listenerFor(undo));
            UndoPlan plan = undo.plan(factsOf(undo.tables(), input.server()), partial);
            List<String> gaps = plan.gaps();
            if (!gaps.isEmpty()) {
                say(partial ? "This undo is partial:" : "tailrace: These changes cannot be taken back whole:");
                gaps.forEach(gap -> say("  " + gap));
            }
            if (!gaps.isEmpty() && !partial) {
                say("Choose fewer changes, or pass --partial to take back the rest.");
                return ExitStatus.FAILED;
            }
            if (plan.isEmpty()) {
                say("tailrace: No row can be taken back among the chosen changes, so there is no script.");
                return ExitStatus.FAILED;
            }
            undo.writeScript(plan, new FileOutputStream(FileDescriptor.out));
            plan.summary().forEach(this::say);
            return ExitStatus.OK;
        }
    }

    private static ChangeListener listenerFor(Undo undo) {
        return new ChangeListener() {
            @Override
            public void accept(ChangeEvent change, int size) {
                undo.add(change);
            }

            @Override
            public void redefine(List<SchemaChange> statement) {
                undo.redefine(statement);
            }

            @Override
            public void endTransaction(Transaction transaction, Boundary end) {
                undo.endTransaction(transaction, end);
            }
        };
    }

    private static Map<TableName, TableFacts> factsOf(Set<TableName> tables, @Nullable ServerGroup servers) {
        if (servers == null || tables.isEmpty()) {
            return Map.of();
        }
        return servers.askFirstThatAnswers(server -> Sources.load().factsOf(server, tables));
    }

    private void say(String line) {
        err.println(ClientScript.oneLine(line));
    }
}
