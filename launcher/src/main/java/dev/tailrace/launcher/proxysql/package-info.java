/** The {@code proxysql_binlog_reader} command: the original's flags, translated into Tailrace's configuration. */
@NullMarked
package dev.tailrace.launcher.proxysql;

import org.jspecify.annotations.NullMarked;
