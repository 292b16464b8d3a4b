package dev.tailrace.engine.condition;

import dev.tailrace.domain.row.Row;

/** A part of a bound condition. For one thread. */
interface Check {
    /** The {@link Outcomes} that are possible for this image. */
    int outcomes(Row row);
}
