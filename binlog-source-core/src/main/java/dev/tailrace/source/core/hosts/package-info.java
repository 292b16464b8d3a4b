/**
 * Whether the followed server is keeping up, and which of the other hosts would be better.
 *
 * <p>A promoted replica is not stalled once its replication is reset, or once it takes writes with {@code read_only} off.
 * Its filters still count. After a reset MySQL shows them only from 8.0 on, in {@code performance_schema}; MariaDB shows
 * those of named connections only with SLAVE MONITOR. A new filter is not remembered if the sink loses that server within
 * the same heartbeat.
 */
@NullMarked
package dev.tailrace.source.core.hosts;

import org.jspecify.annotations.NullMarked;
