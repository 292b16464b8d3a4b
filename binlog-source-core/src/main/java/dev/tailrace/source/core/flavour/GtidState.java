package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a server has got with the transactions of each origin, which is the server that first ran them.
 *
 * @param executed as {@link Replication#executed} gives it
 * @param logged the last GTID of each origin in its log, purged files included
 * @param applied the last GTID of each domain that MariaDB has applied as a replica, or was told that a backup holds
 */
public record GtidState(@Nullable GtidPosition executed, List<Gtid> logged, List<Gtid> applied) {}
