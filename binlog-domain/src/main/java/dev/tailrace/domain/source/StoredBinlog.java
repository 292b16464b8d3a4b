package dev.tailrace.domain.source;

import java.io.IOException;
import java.io.InputStream;

/** A binlog file that can be read more than once. */
public interface StoredBinlog {
    /** The name that the server knew. */
    String name();

    /** Its bytes, uncompressed. */
    InputStream open() throws IOException;
}
