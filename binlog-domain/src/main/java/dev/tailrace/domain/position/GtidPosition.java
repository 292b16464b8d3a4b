package dev.tailrace.domain.position;

/**
 * The transactions that a server or a sink has been through. Immutable, safe to share between threads and equal by
 * value; {@code toString} gives the server's text form, on one line.
 */
public sealed interface GtidPosition permits MySqlGtidSet, MariaDbPosition {
    /**
     * Reads either server's notation. Blank text belongs to neither, and gives an empty position that takes GTIDs of
     * both kinds. Narrow the result with {@link MySqlGtidSet#from} or {@link MariaDbPosition#from}, not with a cast.
     *
     * @throws IllegalArgumentException naming the bad part and the form expected
     */
    static GtidPosition parse(String text) {
        return GtidText.isMariaDb(text) ? MariaDbPosition.parse(text) : MySqlGtidSet.parse(text);
    }

    /**
     * This position after one more transaction. Cheap, however many transactions it has been through.
     *
     * @throws IllegalArgumentException if the position holds the other server's kind of GTID
     */
    default GtidPosition with(Gtid gtid) {
        return gtid instanceof MySqlGtid mysql
                ? MySqlGtidSet.from(this).with(mysql)
                : MariaDbPosition.from(this).with((MariaDbGtid) gtid);
    }

    boolean contains(Gtid gtid);

    /** Whether this position has been through everything that the other has. */
    boolean containsAll(GtidPosition other);

    boolean isEmpty();
}
