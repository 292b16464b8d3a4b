/**
 * The embedding API: follow a server with {@link dev.tailrace.engine.ChangeFollower}, or decode binlog bytes with
 * {@link dev.tailrace.engine.BinlogParser}.
 */
@NullMarked
package dev.tailrace.engine;

import org.jspecify.annotations.NullMarked;
