package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.flavour.GtidState;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;

/**
 * One sink about to resume by GTID on one server.
 *
 * @param lastServer the identity of the server that the sink last followed
 * @param state what the server had when it was chosen
 * @param originHistory is brought to where the sink stands after the proof
 */
public record ResumeAttempt(
        ServerAccess access,
        Server server,
        String lastServer,
        GtidState state,
        OriginHistory originHistory,
        Consent consent,
        TableFilter tables) {}
