package dev.tailrace.client;

/**
 * Receives the answer to a SELECT in the binary protocol, in which numbers arrive with the very bits that are stored.
 */
public interface BinaryRows {
    /** The protocol's type code of each column. Called once, first. */
    void onColumns(int[] types);

    /**
     * @param row a marker byte, a bitmap of the NULLs from its third bit on, then the other values
     * @return false to do without the rest, which closes the connection
     */
    boolean onRow(byte[] row);
}
