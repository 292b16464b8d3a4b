package dev.tailrace.launcher.choice;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.StoredBinlog;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.Share;
import dev.tailrace.domain.usage.UsageReader;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.launcher.read.BinlogInput;
import dev.tailrace.launcher.read.ProgressBar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The bytes of a log that a command's flags choose. It is read once. */
public final class ChosenUsage {
    /** @param bytes all that were read, chosen or not */
    public record Outcome(long bytes, List<UsageReader.Note> notes) {}

    private final ChoiceOptions options;
    private final TransactionWindow window;
    private final Set<ChangeType> operations;
    private final boolean choosesAllChanges;
    private final boolean byValue;
    private final Selection selection;
    private final Consumer<GroupUsage> consumer;
    private Input input;
    private long bytes;

    /** @param consumer gets each group of which anything is chosen, with only that */
    public ChosenUsage(Input input, ChoiceOptions options, Consumer<GroupUsage> consumer) {
        this.input = input;
        this.options = options;
        this.consumer = consumer;
        window = options.window(input.fileNames());
        operations = options.operations();
        choosesAllChanges = options.choosesAllChanges();
        byValue = options.where() != null;
        selection = new Selection(
                options.tables(), Selection.Statements.DELIVER, false, input.schema(), Sources.temporarySpillFolder());
    }

    public Outcome read() {
        boolean showsProgress = input.showsProgress() && !input.files().isEmpty() && !byValue;
        try (ProgressBar progress = ProgressBar.over(input.files(), showsProgress);
                UsageReader reader = input.files().isEmpty() ? ofServer() : ofFiles(progress)) {
            if (byValue) {
                readBesideRows(reader);
            } else {
                for (GroupUsage group = next(reader); group != null; group = next(reader)) {
                    if (window.test(group.transaction())) {
                        choose(group);
                    }
                }
                window.checkNamedWereFound();
            }
            return new Outcome(bytes, reader.notes());
        } catch (TailraceException e) {
            throw FlagWording.of(e, input);
        }
    }

    /** Only the reader of changes knows the columns, so the two go through the log side by side. */
    private void readBesideRows(UsageReader reader) {
        new ChosenChanges(input, options).forEach(new RowMatches(() -> next(reader), window, this::choose));
        for (GroupUsage group = next(reader); group != null; group = next(reader)) {
            window.test(group.transaction());
        }
    }

    private @Nullable GroupUsage next(UsageReader reader) {
        GroupUsage group = window.isPassed() ? null : reader.next();
        bytes += group == null ? 0 : group.bytes();
        return group;
    }

    /** What serves no one change counts if any change of its transaction does. */
    private void choose(GroupUsage group) {
        if (choosesAllChanges) {
            consumer.accept(group);
            return;
        }
        List<Share> chosen = new ArrayList<>();
        boolean hasChange = false;
        for (Share share : group.shares()) {
            ChangeType operation = share.purpose().operation();
            // Under --where the rows have been chosen already.
            if (share.purpose().admitted()
                    && (operation == null
                            || operations.contains(operation)
                            || (byValue && RowMatches.isOfRows(share)))) {
                chosen.add(share);
                hasChange |= operation != null;
            }
        }
        if (hasChange) {
            consumer.accept(group.with(chosen));
        }
    }

    private UsageReader ofFiles(ProgressBar progress) {
        List<StoredBinlog> logs = new ArrayList<>();
        for (BinlogInput file : input.files()) {
            logs.add(file.withProgress(progress));
            if (byValue && !file.canBeReadTwice()) {
                throw new ConfigurationException(
                        "With --where, stats reads the log twice, which a pipe does not allow. Save it to a file.");
            }
        }
        return Sources.load().usage(logs, selection);
    }

    /** Positions belong to one server, so whatever else is read must come from the same. */
    private UsageReader ofServer() {
        return requireNonNull(input.server()).askFirstThatAnswers(server -> {
            UsageReader reader = Sources.load().usage(server, window.start(false), selection);
            input = input.onlyOf(server);
            return reader;
        });
    }
}
