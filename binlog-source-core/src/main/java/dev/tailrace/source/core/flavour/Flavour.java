package dev.tailrace.source.core.flavour;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.format.flavour.LogFlavour;
import org.jspecify.annotations.Nullable;

/** One kind of server: its binlog, and what to ask it while it runs. */
public interface Flavour extends LogFlavour {
    static Flavour of(ServerVersion version) {
        return (Flavour) LogFlavour.of(version);
    }

    Replication replication(Connection connection);

    Administration administration(Connection connection);

    Commits commits(Connection connection);

    /**
     * Where to go on when the server cannot send the rest of a file, or null unless that rest is proved to hold nothing committed.
     *
     * @param boundary the end of the last whole group
     * @param skipped what the reader had asked the server to leave out, if it asked by GTID
     */
    @Nullable
    LogStart pastTornFile(
            Replication replication, FilePosition boundary, FilePosition nextFile, @Nullable GtidPosition skipped);

    Visibility visibility(FeedContext feed);
}
