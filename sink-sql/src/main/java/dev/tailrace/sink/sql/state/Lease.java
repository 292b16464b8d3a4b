package dev.tailrace.sink.sql.state;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.StandbyException;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.Session;
import java.util.List;
import java.util.UUID;

/**
 * This process's right to write. It is a lock on the connection that writes, so whoever has lost it can commit nothing. A
 * stored count of takeovers tells a process that connects again whether another has written meanwhile.
 */
public final class Lease {
    private final MirrorSettings settings;
    private final String id = UUID.randomUUID().toString();
    private long takeover;

    private record Holder(long takeover, String id) {}

    public Lease(MirrorSettings settings) {
        this.settings = settings;
    }

    public void take(Session session, StateTable state) {
        Holder holder = holderIn(state);
        checkNotFenced(holder);
        // Our own last connection may linger.
        boolean evict = !settings.standby() || holder.id.equals(id);
        if (!session.lock(settings.stateSchema() + "/" + settings.writer(), evict)) {
            throw evict
                    ? new TransientException("The target has not yet ended the last writer's connection.")
                    : new StandbyException("Another process is writing. This one takes over when that has died.");
        }
        holder = holderIn(state);
        checkNotFenced(holder);
        if (!holder.id.equals(id)) {
            long next = Math.max(takeover, holder.takeover) + 1;
            state.write(StateTable.Kind.WRITER, "", StateFormat.write(List.of(Long.toString(next), id)));
            session.commit();
            takeover = next;
        }
    }

    /** A lower count shows only that the target has gone back to older data. */
    private void checkNotFenced(Holder holder) {
        if (!settings.standby() && takeover > 0 && holder.takeover >= takeover && !holder.id.equals(id)) {
            throw new TailraceException(
                    "Another process has taken over the mirror '" + settings.writer()
                            + "', so this one has stopped. Run only one, set standby = true in each, or give each its own state-key.");
        }
    }

    private static Holder holderIn(StateTable state) {
        byte[] stored = state.read(StateTable.Kind.WRITER).get("");
        List<String> parts = stored == null ? List.of("0", "") : StateFormat.readStrings("writer", stored);
        return new Holder(Long.parseLong(parts.get(0)), parts.get(1));
    }
}
