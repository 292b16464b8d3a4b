package dev.tailrace.source.mariadb;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.source.core.continuity.ContinuityFlavour;
import dev.tailrace.source.core.continuity.ContinuityProof;
import dev.tailrace.source.core.continuity.ResumeAttempt;
import dev.tailrace.source.core.flavour.Administration;
import dev.tailrace.source.core.flavour.Commits;
import dev.tailrace.source.core.flavour.FeedContext;
import dev.tailrace.source.core.flavour.LogStart;
import dev.tailrace.source.core.flavour.Replication;
import dev.tailrace.source.core.flavour.Visibility;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MariaDB 10 and later. */
public final class MariaDbFlavour implements ContinuityFlavour {
    @Override
    public boolean speaks(ServerVersion version) {
        return version.mariaDb();
    }

    @Override
    public Set<Trait> traitsOf(ServerVersion version) {
        return MariaDbTraits.of(version);
    }

    @Override
    public OwnEvents events() {
        return new MariaDbEvents();
    }

    @Override
    public Replication replication(Connection connection) {
        return new MariaDbReplication(connection);
    }

    @Override
    public Administration administration(Connection connection) {
        return new MariaDbAdministration(connection);
    }

    @Override
    public Commits commits(Connection connection) {
        return new MariaDbCommits(connection);
    }

    @Override
    public ContinuityProof continuity(ResumeAttempt attempt) {
        return new MariaDbContinuity(attempt);
    }

    @Override
    public @Nullable LogStart pastTornFile(
            Replication replication, FilePosition boundary, FilePosition nextFile, @Nullable GtidPosition skipped) {
        return TornFile.wayPast(replication, boundary, nextFile, skipped);
    }

    @Override
    public Visibility visibility(FeedContext feed) {
        return new ReadableGtids(feed);
    }
}
