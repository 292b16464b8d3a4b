package dev.tailrace.engine.verify;

/** What is known of one key. It gets the mirror's sightings first, and then the source's in the order of the binlog. */
interface RowHistory {
    void add(Sighting sighting);

    /** Tells the table's comparison, unless the two sides agree. */
    void judge(Sighting key);
}
