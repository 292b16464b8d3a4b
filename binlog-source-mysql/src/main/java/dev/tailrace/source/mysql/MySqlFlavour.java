package dev.tailrace.source.mysql;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.source.core.flavour.Administration;
import dev.tailrace.source.core.flavour.Commits;
import dev.tailrace.source.core.flavour.FeedContext;
import dev.tailrace.source.core.flavour.Flavour;
import dev.tailrace.source.core.flavour.Replication;
import dev.tailrace.source.core.flavour.Visibility;
import java.util.Set;

/** MySQL 5.5 and later, and servers built from it. */
public final class MySqlFlavour implements Flavour {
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
    public Visibility visibility(FeedContext feed) {
        return new ExecutedSet(feed);
    }
}
