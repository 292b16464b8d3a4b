package dev.tailrace.engine.monitor;

import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.table.TableName;

/**
 * How one of a sink's tables is doing.
 *
 * @param copiedRows those of its latest copy that the sink has acknowledged
 * @param changes its other events that the sink has acknowledged in this run
 * @param lagSeconds at least the age of its oldest change that the sink lacks; NaN if that is unknown
 */
public record TableStatus(TableName table, CopyState.Phase phase, long copiedRows, long changes, double lagSeconds) {}
