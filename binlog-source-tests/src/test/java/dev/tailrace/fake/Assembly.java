package dev.tailrace.fake;

import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.format.transaction.TransactionAssembler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A splitter and an assembler over one history, which a test feeds with the steps of its choice. */
public final class Assembly implements AutoCloseable {
    private final Recording recording;
    private final PreparedTransactions prepared = PreparedTransactions.unstored();
    private final TransactionAssembler assembler;
    private final GroupSplitter splitter;

    public Assembly(Recording recording, Selection selection, TableHistory history) {
        this.recording = recording;
        assembler = new TransactionAssembler(
                selection, history, prepared, () -> LogFlavour.dialectOf(recording.version()), transaction -> "");
        splitter = new GroupSplitter(LogFlavour.of(recording.version()).events(), assembler);
    }

    /** Feeds the events, and hands over each transaction as soon as the assembler has one. */
    public void feed(List<RecordedEvent> events, Consumer<CommittedTransaction> transactions) {
        for (RecordedEvent event : events) {
            splitter.accept(
                    recording.verified(event),
                    event.start().file(),
                    event.start().offset());
            if (assembler.ended() != null) {
                Position end = new Position(null, event.end(), "");
                transactions.accept(assembler.take(outcome -> new Boundary(end, List.of(), outcome.statements())));
            }
        }
    }

    /** The changes of these two steps and of all between them, in the notation of the {@link Script}. */
    public List<String> decode(String first, String last) {
        List<String> changes = new ArrayList<>();
        feed(recording.events(first, last), each -> each.decode((change, size) -> changes.add(Script.spell(change))));
        return changes;
    }

    public List<String> decode(String step) {
        return decode(step, step);
    }

    @Override
    public void close() {
        assembler.close();
        prepared.close();
    }
}
