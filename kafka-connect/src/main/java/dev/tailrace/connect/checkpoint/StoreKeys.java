package dev.tailrace.connect.checkpoint;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** The names in a {@link ConnectorStore}. */
final class StoreKeys {
    /** Followed by the key of a checkpoint's entry. */
    static final String ENTRY = "entry/";

    /** Followed by the id of an operator's request to copy tables. */
    static final String SNAPSHOT_REQUEST = "snapshot-request/";

    static final String STEP = "step/";

    private StoreKeys() {}

    static String stepsOf(String run) {
        return STEP + run + "/";
    }

    /** A run's steps sort in their order. */
    static String step(String run, long number) {
        return stepsOf(run) + HexFormat.of().toHexDigits(number);
    }

    /** The values whose names begin with the prefix, which is taken off. */
    static Map<String, byte[]> under(String prefix, Map<String, byte[]> values) {
        Map<String, byte[]> found = new HashMap<>();
        values.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), value);
            }
        });
        return found;
    }
}
