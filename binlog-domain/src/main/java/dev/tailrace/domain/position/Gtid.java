package dev.tailrace.domain.position;

/** The global identifier of one transaction. {@code toString} spells it as the server does. */
public sealed interface Gtid permits MySqlGtid, MariaDbGtid {
    /**
     * Reads either server's notation.
     *
     * @throws IllegalArgumentException naming the bad part and the form expected
     */
    static Gtid parse(String text) {
        return GtidText.isMariaDb(text) ? MariaDbGtid.parse(text) : MySqlGtid.parse(text);
    }
}
