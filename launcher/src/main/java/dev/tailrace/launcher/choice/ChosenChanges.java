package dev.tailrace.launcher.choice;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.LogReader;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.Rules;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.process.Supervisor;
import dev.tailrace.launcher.read.BinlogFiles;
import dev.tailrace.launcher.read.ProgressBar;
import dev.tailrace.launcher.terminal.Printable;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;

/** The changes that a command's flags choose, from files or from a server. It keeps no state, and is read once. */
public final class ChosenChanges {
    private final Input input;
    private final ChoiceOptions options;
    private final TransactionWindow window;
    private boolean originalSql;
    private boolean follow;

    public ChosenChanges(Input input, ChoiceOptions options) {
        this.input = input;
        this.options = options;
        window = options.window(input.fileNames());
    }

    /** Row changes carry the statement that made them, where it was logged. */
    public ChosenChanges withOriginalSql(boolean wanted) {
        originalSql = wanted;
        return this;
    }

    /** Waits for more at the end. */
    public ChosenChanges following(boolean wanted) {
        follow = wanted;
        return this;
    }

    /**
     * Runs a pipeline until the end or a signal. It reconnects, and warns of a table that {@code --where} cannot decide.
     *
     * @return the exit status, once any failure has been reported
     */
    public int deliverTo(ChangeSink sink) {
        PrintWriter err = new PrintWriter(System.err, true, Charset.defaultCharset());
        Choice choice = new Choice(window, options, doubt -> err.println("tailrace: " + Printable.of(doubt)));
        try (ProgressBar progress = progressBar()) {
            Limits limits = Limits.patient(Limits.DEFAULT.maxBytesInFlight(), Limits.DEFAULT.reconnect());
            Pipeline pipeline = new ChangePipeline(
                    input.files().isEmpty() ? "tail" : "read",
                    new ChosenInput(whole(progress), choice),
                    sink,
                    () -> CheckpointStore.NONE,
                    limits);
            return new Supervisor(List.of(pipeline), (name, failure) -> {
                        progress.close();
                        ExitStatus.report(FlagWording.of(failure, input), err);
                    })
                    .run();
        } catch (TailraceException e) {
            throw FlagWording.of(e, input);
        }
    }

    /**
     * Reads on the caller's thread, over one connection, to the end of the files or of the server's binlog. It goes on
     * past any stop, so that the listener hears of all later DDL.
     *
     * @throws TailraceException also for a table that {@code --where} cannot decide
     */
    public void forEach(ChangeListener listener) {
        Choice choice = new Choice(window, options, doubt -> {
            throw new ConfigurationException(doubt);
        });
        try (ProgressBar progress = progressBar();
                ChangeStream stream = whole(progress).open(null, CheckpointStore.NONE, SinkRules.NONE);
                ChangeStream.Reading reading = stream.connect(null, null)) {
            LogReader reader = reading.reader();
            for (StreamItem item = reader.next(); !(item instanceof StreamItem.CaughtUp); item = reader.next()) {
                if (item instanceof CommittedTransaction committed) {
                    listener.endTransaction(
                            committed.transaction(), choice.narrow(committed).decode(listener));
                }
            }
        } catch (TailraceException e) {
            throw FlagWording.of(e, input);
        }
        choice.checkFlagsWereMet();
    }

    private ProgressBar progressBar() {
        return ProgressBar.over(
                input.files(),
                input.showsProgress() && !follow && !input.files().isEmpty());
    }

    private ChangeInput whole(ProgressBar progress) {
        Selection selection = new Selection(
                options.tables(),
                Selection.Statements.DELIVER,
                originalSql,
                input.schema(),
                Sources.temporarySpillFolder());
        if (!input.files().isEmpty()) {
            return BinlogFiles.of(input.files(), selection, input.laterTables(), follow, progress);
        }
        return new ChangeInput.Server(
                Sources.load(),
                requireNonNull(input.server()),
                selection,
                Rules.NONE,
                window.start(follow),
                !follow,
                SnapshotRequests.NONE);
    }
}
