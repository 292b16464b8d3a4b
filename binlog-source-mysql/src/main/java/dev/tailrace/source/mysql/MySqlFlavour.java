package dev.tailrace.source.mysql;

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

/** MySQL 5.5 and later, and servers built from it. */
public final class MySqlFlavour implements ContinuityFlavour {
    @Override
    public boolean speaks(ServerVersion version) {
        return !version.mariaDb();
    }

    @Override
    public Set<Trait> traitsOf(ServerVersion version) {
        return MySqlTraits.of(version);
    }

    @Override
    public OwnEvents events() {
        return new MySqlEvents();
    }

    @Override
    public Replication replication(Connection connection) {
        return new MySqlReplication(connection);
    }

    @Override
    public Administration administration(Connection connection) {
        return new MySqlAdministration(connection);
    }

    @Override
    public Commits commits(Connection connection) {
        return new MySqlCommits(connection);
    }

    @Override
    public ContinuityProof continuity(ResumeAttempt attempt) {
        return new MySqlContinuity(attempt);
    }

    /** MySQL cuts a torn event off as it recovers, so whatever else it cannot read may have been committed. */
    @Override
    public @Nullable LogStart pastTornFile(
            Replication replication, FilePosition boundary, FilePosition nextFile, @Nullable GtidPosition skipped) {
        return null;
    }

    @Override
    public Visibility visibility(FeedContext feed) {
        return new ExecutedSet(feed);
    }
}
