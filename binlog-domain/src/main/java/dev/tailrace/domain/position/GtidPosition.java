package dev.tailrace.domain.position;

/** The transactions that a server or a sink has been through. Immutable; {@code toString} gives the text form. */
public interface GtidPosition {
    /** This position after one more transaction. Cheap, however large the position is. */
    GtidPosition with(Gtid gtid);

    boolean contains(Gtid gtid);

    /** Whether this position has been through everything that the other has. */
    boolean containsAll(GtidPosition other);

    boolean isEmpty();
}
