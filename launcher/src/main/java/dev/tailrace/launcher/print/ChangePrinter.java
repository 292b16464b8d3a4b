package dev.tailrace.launcher.print;

import dev.tailrace.domain.change.ChangeEvent;
import java.io.IOException;
import java.io.OutputStream;

/** One format of {@code --format}. One thread calls it, with the changes in order. */
public interface ChangePrinter {
    /** @param out buffered, and flushed whenever the reader pauses */
    void print(ChangeEvent change, OutputStream out) throws IOException;
}
