package dev.tailrace.domain.source;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import java.util.List;

/** Receives the GTIDs whose rows can be read on one server. Calls come one at a time and must not block. */
public interface GtidListener {
    /** The server is reachable and exactly this can be read there. It replaces all that was reported before. */
    void onAvailable(GtidPosition readable);

    /** These can now be read too. The listener may keep the list. */
    void onReadable(List<Gtid> gtids);

    /** Nothing that was reported can be vouched for until the next {@link #onAvailable}. */
    void onUnavailable();
}
