package dev.tailrace.it.mirror;

import dev.tailrace.it.server.Database;
import java.util.List;

/** The destination of a mirror under {@link MirrorProof}. */
public interface MirrorTarget {
    /** @param columns those that must arrive. The first is unique in fact, unless the target holds equal rows. */
    record MirroredTable(String name, List<String> columns) {}

    /** Whether a keyless table may have rows that nothing tells apart. */
    boolean holdsEqualRows();

    /** Makes the destination ready, and gives the keys of a sink that mirrors just these tables. */
    String prepare(String database, List<MirroredTable> tables);

    /** In any order, each value as the source prints it, and NULL as {@code null}. */
    List<List<String>> rows(String database, MirroredTable table);

    /** Kills the destination and starts it again. */
    void crash();

    /** Whether it holds whole tables, of any types and under any row image. */
    default boolean holdsEverything() {
        return false;
    }

    /** Fails unless it has just the rows that the source's own SELECT gives. */
    default void assertMirrors(Database database, MirroredTable table) {
        MirrorProof.compare(database, this, table);
    }
}
