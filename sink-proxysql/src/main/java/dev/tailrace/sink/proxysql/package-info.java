/** Serves a server's readable GTIDs to ProxySQL, in the line protocol of its binlog reader. */
@NullMarked
package dev.tailrace.sink.proxysql;

import org.jspecify.annotations.NullMarked;
