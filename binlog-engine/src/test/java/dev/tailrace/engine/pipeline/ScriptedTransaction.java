package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.SchemaListener;
import java.util.List;
import java.util.function.Supplier;

/**
 * Changes of one size, and then either a boundary or a failure.
 */
record ScriptedTransaction(Transaction transaction, List<ChangeEvent> changes, int size, Supplier<Boundary> end)
        implements CommittedTransaction {
    ScriptedTransaction(List<ChangeEvent> changes, int size, Boundary end) {
        this(changes.get(0).transaction(), changes, size, () -> end);
    }

    /** It fails after its changes, of which the last is thus never passed on. */
    ScriptedTransaction failing(RuntimeException failure) {
        return new ScriptedTransaction(transaction, changes, size, () -> {
            throw failure;
        });
    }

    @Override
    public Boundary decode(ChangeConsumer consumer) {
        changes.forEach(change -> consumer.accept(change, size));
        return end.get();
    }

    @Override
    public Boundary skip(SchemaListener definitions) {
        return end.get();
    }
}
