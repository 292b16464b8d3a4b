package dev.tailrace.format.event;

/** The flags of an event's header that matter to a reader. */
public enum EventFlag {
    /** On a file's format description: the server has not closed the file. */
    FILE_IN_USE(0x01),
    /** The statement works on a temporary table, or otherwise depends on its connection. */
    THREAD_SPECIFIC(0x04),
    /** The statement's database field is not the connection's current database. */
    SUPPRESS_USE(0x08),
    /** Made up for the stream; it is in no file. */
    ARTIFICIAL(0x20),
    /** Written by a replica into its relay log. */
    RELAY_LOG(0x40),
    /** A reader that does not know the type may pass over it. */
    IGNORABLE(0x80);

    public final int mask;

    EventFlag(int mask) {
        this.mask = mask;
    }
}
