package dev.tailrace.connect.checkpoint;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step while its records are being made. It gives each one its offset. */
public final class StepBuilder {
    private final long number;
    private final String run;
    private final Outline outline = new Outline();
    private long records;
    private @Nullable Transaction transaction;
    private String transactionId = "";

    StepBuilder(String run, long number) {
        this.run = run;
        this.number = number;
    }

    public long number() {
        return number;
    }

    /** @param completes whether this is the last record of the event */
    public Offset next(ChangeEvent event, boolean completes) {
        if (completes) {
            outline.add(event);
        }
        if (!event.transaction().equals(transaction)) {
            transaction = event.transaction();
            transactionId = transaction.id();
        }
        return new Offset(run, number, ++records, outline.changes(), transactionId);
    }

    boolean hasRecords() {
        return records > 0;
    }

    Step toStep(List<CheckpointEntry> entries) {
        return new Step(records, outline, entries);
    }
}
