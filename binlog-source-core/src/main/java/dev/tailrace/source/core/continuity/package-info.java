/**
 * What a sink has been through, and the proofs that another server's log goes on from there.
 *
 * <p>A reset is recognised by the creation time of the last file read and by the length of the log. If that file has been
 * purged, the oldest must begin with exactly the sink's GTIDs. Another history is recognised by the {@link
 * dev.tailrace.source.core.continuity.Fingerprint}, which is not compared if the server has purged that transaction, if
 * the sink has read none or the last has no statement, and under MariaDB's {@code secure_timestamp=YES}.
 * Galera nodes drift apart without anyone's doing, so there it is also taken at the start, and a move requires it.
 *
 * <p>An errant transaction that was there when the sink first started with its replica among the hosts is passed over,
 * except that MySQL delivers it unless it has been purged. On MariaDB, so is one that is numbered before the sink's start.
 */
@NullMarked
package dev.tailrace.source.core.continuity;

import org.jspecify.annotations.NullMarked;
