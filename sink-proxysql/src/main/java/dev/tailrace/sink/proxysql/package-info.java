/**
 * Serves a server's readable GTIDs to ProxySQL, in the line protocol of its binlog reader.
 *
 * <p>Only the feed talks, and it hangs up on a client that sends anything. MariaDB's id is the domain, so position
 * {@code 0-1-270} is {@code ST=0:1-270}.
 *
 * <pre>
 * ST=uuid:1-5,uuid:7-7    the first line: all that is readable
 * I1=uuid:8, I2=9         one more GTID, with its id (undashed) or of the last id named
 * I3=uuid:10-14, I4=20    the same with ranges
 * </pre>
 */
@NullMarked
package dev.tailrace.sink.proxysql;

import org.jspecify.annotations.NullMarked;
