package dev.tailrace.domain.stream;

import dev.tailrace.domain.position.Position;

/**
 * A place between two transactions.
 *
 * @param position its file position is just after the last event read, in the log of the server being followed
 * @param moreHasArrived whether the reader can go on without waiting
 */
public record ReadPlace(Position position, boolean moreHasArrived) {}
