package dev.tailrace.domain.usage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Accounts for each byte of a log once, in order. It holds one event at a time. One thread calls it. */
public interface UsageReader extends AutoCloseable {
    /** @param isFault whether part of the log could not be read, although its server has finished writing it */
    record Note(String text, boolean isFault) {}

    /** Null at the end. A file that cannot be read to its end gets a {@link Note}, and the next is read. */
    @Nullable
    GroupUsage next();

    /** What the figures so far leave unsaid. */
    List<Note> notes();

    @Override
    void close();
}
