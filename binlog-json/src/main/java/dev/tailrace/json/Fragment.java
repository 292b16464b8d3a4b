package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.text.Words;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** JSON that is written again and again, such as a key. A short one is two word stores, which beat an array copy. */
final class Fragment {
    private static final int SHORT = 2 * Long.BYTES;
    private static final int MAX_SHARED = 1 << 14;
    private static final Map<String, Fragment> SHARED = new ConcurrentHashMap<>();

    private final byte[] bytes;

    /** Kept here, so that copying a short fragment never loads the array. */
    private final int length;

    private final long firstWord;
    private final long secondWord;

    Fragment(String json) {
        bytes = json.getBytes(UTF_8);
        length = bytes.length;
        byte[] padded = Arrays.copyOf(bytes, SHORT);
        firstWord = Words.get(padded, 0);
        secondWord = Words.get(padded, Long.BYTES);
    }

    /** For a key, which thousands of tables may have in common. */
    static Fragment shared(String json) {
        if (SHARED.size() > MAX_SHARED) {
            SHARED.clear();
        }
        return SHARED.computeIfAbsent(json, Fragment::new);
    }

    /** The bytes that {@link #copyTo} may touch. */
    int room() {
        return length + SHORT;
    }

    /** Returns the index after the fragment. */
    int copyTo(byte[] out, int at) {
        if (length <= SHORT) {
            Words.set(out, at, firstWord);
            Words.set(out, at + Long.BYTES, secondWord);
        } else {
            System.arraycopy(bytes, 0, out, at, length);
        }
        return at + length;
    }
}
