package dev.tailrace.source.core.transaction;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the position of the last whole transaction, and tells the listener whenever it moves. */
public final class PositionTracker {
    private final ChangeListener listener;
    private final Supplier<FilePosition> here;
    private final String server;
    private Position position;

    /** @param here where reading has got to in the log of {@code server} */
    public PositionTracker(Position start, String server, Supplier<FilePosition> here, ChangeListener listener) {
        this.position = start;
        this.server = server;
        this.here = here;
        this.listener = listener;
    }

    public Position position() {
        return position;
    }

    /** Between transactions, follows the log into a new file, so that a quiet stream outlives the purge of the old. */
    public void followRotation() {
        if (server.equals(position.server()) && here.get().compareTo(position.file()) > 0) {
            movePast(null);
        }
    }

    FilePosition here() {
        return here.get();
    }

    void movePast(@Nullable Gtid gtid) {
        GtidPosition gtids = position.gtids();
        position = new Position(gtids == null || gtid == null ? gtids : gtids.with(gtid), here.get(), server);
        report();
    }

    public void report() {
        listener.onPosition(position);
    }
}
