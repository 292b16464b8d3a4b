package dev.tailrace.domain.source;

import java.io.IOException;
import java.io.InputStream;

/** A binlog file. Whatever takes two passes opens it twice. */
public interface StoredBinlog {
    /** The name that the server knew. */
    String name();

    /** Its bytes, uncompressed. */
    InputStream open() throws IOException;
}
