package dev.tailrace.domain.source;

import java.nio.file.Path;

/** Tells the tables at a later time than some files', from which the log's DDL leads back to theirs. */
public sealed interface LaterTables {
    /** The catalogue of whichever of these servers wrote the files. */
    record OnServer(ServerGroup servers) implements LaterTables {}

    /** A dump that gives its binlog position. */
    record InDump(Path file) implements LaterTables {}
}
