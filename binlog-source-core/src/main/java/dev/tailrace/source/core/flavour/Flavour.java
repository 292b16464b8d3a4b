package dev.tailrace.source.core.flavour;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.format.flavour.LogFlavour;

/** One kind of server: its binlog, and what to ask it while it runs. */
public interface Flavour extends LogFlavour {
    static Flavour of(ServerVersion version) {
        return (Flavour) LogFlavour.of(version);
    }

    Replication replication(Connection connection);

    Administration administration(Connection connection);

    Commits commits(Connection connection);

    Visibility visibility(FeedContext feed);
}
