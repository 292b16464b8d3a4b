package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.source.core.link.Connection;
import java.util.ServiceLoader;

/** One kind of server. Found by {@link ServiceLoader} and chosen by the server's banner. */
public interface Flavour {
    static Flavour of(ServerVersion version) {
        for (Flavour flavour : ServiceLoader.load(Flavour.class, Flavour.class.getClassLoader())) {
            if (flavour.speaks(version)) {
                return flavour;
            }
        }
        throw new TailraceException("Nothing on the classpath reads the binlog of " + version + ". Add "
                + (version.mariaDb() ? "binlog-source-mariadb." : "binlog-source-mysql."));
    }

    boolean speaks(ServerVersion version);

    OwnEvents events();

    Replication replication(Connection connection);

    Administration administration(Connection connection);

    Commits commits(Connection connection);

    Visibility visibility(FeedContext feed);
}
