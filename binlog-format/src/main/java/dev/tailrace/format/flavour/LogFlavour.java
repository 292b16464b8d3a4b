package dev.tailrace.format.flavour;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import java.util.ServiceLoader;
import java.util.Set;

/** One kind of server, as far as its binlog goes. Found by {@link ServiceLoader} and chosen by the server's banner. */
public interface LogFlavour {
    static LogFlavour of(ServerVersion version) {
        for (LogFlavour flavour : ServiceLoader.load(LogFlavour.class, LogFlavour.class.getClassLoader())) {
            if (flavour.speaks(version)) {
                return flavour;
            }
        }
        throw new TailraceException("Nothing on the classpath reads the binlog of " + version
                + ". Add binlog-source-mysql or binlog-source-mariadb.");
    }

    static Dialect dialectOf(ServerVersion version) {
        return new Dialect(version, of(version).traitsOf(version));
    }

    boolean speaks(ServerVersion version);

    Set<Trait> traitsOf(ServerVersion version);

    OwnEvents events();
}
