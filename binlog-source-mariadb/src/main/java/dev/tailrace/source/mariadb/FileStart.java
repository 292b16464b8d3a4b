package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.List;
import java.util.function.Predicate;

/** @param earlier each origin's last GTID before the binlog file */
record FileStart(String file, List<Gtid> earlier) {
    static FileStart of(ServerAccess access, FilePosition file) {
        return new FileStart(file.file(), access.gtidsBefore(file.file()));
    }

    /** The newest file that begins early enough, or else the oldest. */
    static FileStart last(ServerAccess access, List<FilePosition> files, Predicate<FileStart> isEarlyEnough) {
        FileStart found = null;
        int early = -1;
        int late = files.size();
        // It is mostly the last file.
        for (int tried = late - 1; late - early > 1; tried = (early + late) >>> 1) {
            FileStart head = of(access, files.get(tried));
            if (tried == 0 || isEarlyEnough.test(head)) {
                early = tried;
                found = head;
            } else {
                late = tried;
            }
        }
        return requireNonNull(found);
    }

    boolean follows(Gtid gtid) {
        return HighestGtids.of(earlier).covers(gtid);
    }

    ServerLog logOn(Server server) {
        return server.logFrom(new FilePosition(file, FilePosition.FIRST_EVENT), false);
    }
}
