package dev.tailrace.launcher.choice;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.LogReader;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.engine.pipeline.ChangeInput;
import org.jspecify.annotations.Nullable;

/** Narrows the transactions of files or of a server to a {@link Choice}, for a pipeline. */
record ChosenInput(ChangeInput whole, Choice choice) implements ChangeInput {
    @Override
    public ChangeStream open(@Nullable Position resumeAt, Checkpoint checkpoint, SinkRules rules) {
        ChangeStream stream = whole.open(resumeAt, checkpoint, rules);
        return new ChangeStream() {
            @Override
            public Reading connect(@Nullable Position from, @Nullable Skip skip) {
                Reading reading = stream.connect(from, skip);
                return new Reading(new Reader(reading), Snapshot.NONE);
            }

            @Override
            public void cancel() {
                stream.cancel();
            }

            @Override
            public void close() {
                stream.close();
            }
        };
    }

    @Override
    public boolean ends() {
        return whole.ends();
    }

    /** Someone is at the terminal, and may have mistyped the address. */
    @Override
    public boolean waitsAtStart() {
        return false;
    }

    private final class Reader implements LogReader {
        private final ChangeStream.Reading reading;

        Reader(ChangeStream.Reading reading) {
            this.reading = reading;
        }

        /** Nothing is read past the window, which is how the start of a damaged file is rescued. */
        @Override
        public StreamItem next() {
            StreamItem item = reading.reader().next();
            if (item instanceof CommittedTransaction committed) {
                CommittedTransaction narrowed = choice.narrow(committed);
                item = choice.isPassed() ? new StreamItem.CaughtUp() : narrowed;
            }
            if (item instanceof StreamItem.CaughtUp) {
                choice.checkFlagsWereMet();
            }
            return item;
        }

        @Override
        public void close() {
            reading.close();
        }
    }
}
