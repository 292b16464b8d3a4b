package dev.tailrace.domain.position;

/** A way to combine two sets, as a truth table, so that one sweep serves them all. */
enum SetOperation {
    UNION(0b1110),
    SUBTRACT(0b0100),
    INTERSECT(0b1000);

    private final int table;

    SetOperation(int table) {
        this.table = table;
    }

    /**
     * Whether the result has a member, given whether each operand has it; all as 1 or 0, to spare the sweep a branch.
     */
    int keeps(int inLeft, int inRight) {
        return (table >> (2 * inLeft + inRight)) & 1;
    }
}
