package dev.tailrace.engine.condition;

import java.util.Arrays;

/**
 * A pattern of LIKE, as an automaton whose states are bits: bit {@code n} is set while the first {@code n} symbols
 * match. All states advance at once, so each byte of a value is read once, whatever the pattern. For one thread.
 */
final class LikePattern {
    static final int MAX_BYTES = 1000;

    private final int words;

    /** For each byte, the states that it leads into. */
    private final long[] entered;

    /** The states that outlast any byte, because a % follows. */
    private final long[] lasting;

    /** Those, and the states that outlast the later bytes of a character, because _ took its first. */
    private final long[] lastingInCharacter;

    private final long[] states;
    private final int lastWord;
    private final long lastBit;

    /** @param text whether _ stands for a character in UTF-8, rather than a byte */
    LikePattern(byte[] pattern, char escape, boolean text) {
        words = pattern.length / Long.SIZE + 1;
        entered = new long[256 * words];
        lasting = new long[words];
        lastingInCharacter = new long[words];
        states = new long[words];
        int state = 0;
        int at = 0;
        while (at < pattern.length) {
            byte symbol = pattern[at++];
            if (symbol == '%') {
                set(lasting, 0, state);
                set(lastingInCharacter, 0, state);
            } else if (symbol == '_') {
                anyCharacter(++state, text);
            } else {
                byte literal = symbol == escape && at < pattern.length ? pattern[at++] : symbol;
                set(entered, (literal & 0xFF) * words, ++state);
            }
        }
        lastWord = state / Long.SIZE;
        lastBit = 1L << state;
    }

    private void anyCharacter(int state, boolean text) {
        for (int first = 0; first < 256; first++) {
            if (!text || !continuesCharacter(first)) {
                set(entered, first * words, state);
            }
        }
        if (text) {
            set(lastingInCharacter, 0, state);
        }
    }

    boolean matches(byte[] value, int from, int to) {
        Arrays.fill(states, 0);
        states[0] = 1;
        long matchedForGood = lasting[lastWord] & lastBit;
        long alive = 1;
        for (int at = from; at < to && alive != 0 && (states[lastWord] & matchedForGood) == 0; at++) {
            int next = value[at] & 0xFF;
            long[] staying = continuesCharacter(next) ? lastingInCharacter : lasting;
            long carry = 0;
            alive = 0;
            for (int word = 0; word < words; word++) {
                long before = states[word];
                states[word] = ((before << 1 | carry) & entered[next * words + word]) | (before & staying[word]);
                carry = before >>> 63;
                alive |= states[word];
            }
        }
        return (states[lastWord] & lastBit) != 0;
    }

    private static boolean continuesCharacter(int unsignedByte) {
        return (unsignedByte & 0xC0) == 0x80;
    }

    private static void set(long[] bits, int offset, int state) {
        bits[offset + state / Long.SIZE] |= 1L << state;
    }
}
