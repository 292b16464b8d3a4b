package dev.tailrace.launcher.print;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.sql.script.ReplayScript;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The format {@code sql}. */
final class SqlPrinter implements ChangePrinter {
    private @Nullable ReplayScript script;

    @Override
    public void print(ChangeEvent change, OutputStream out) {
        script = script == null ? new ReplayScript(out) : script;
        script.write(change);
    }
}
