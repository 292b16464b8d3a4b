package dev.tailrace.source.core.continuity;

import dev.tailrace.source.core.flavour.Flavour;
import dev.tailrace.source.core.server.Server;

/** The part of a flavour that reads a server's binlog to prove something, which {@link Flavour} lies too low to name. */
public interface ContinuityFlavour extends Flavour {
    static ContinuityFlavour of(Server server) {
        return (ContinuityFlavour) server.flavour();
    }

    ContinuityProof continuity(ResumeAttempt attempt);
}
