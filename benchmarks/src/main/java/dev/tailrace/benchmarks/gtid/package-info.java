/** GTID arithmetic in JMH, beside the GTID sets of mysql-binlog-connector-java and Debezium. */
@NullMarked
package dev.tailrace.benchmarks.gtid;

import org.jspecify.annotations.NullMarked;
