package dev.tailrace.json;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.text.Words;
import dev.tailrace.json.debezium.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * Debezium's messages in the very bytes that Kafka Connect's JSON converter would give on this JVM. They mean the same
 * as a sink's, but a key's bytes choose its partition. For one thread.
 */
public final class ConverterJson {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final int SUPPLEMENTARY_BYTES = 4;
    private static final int ESCAPED_PAIR_BYTES = 12;

    private final LineCatcher line = new LineCatcher();
    private final JsonOutput out = new JsonOutput(line, true);
    private final Target<?> target;
    private byte[] head = {};

    /** One message. Its schema can be hundreds of times as long as the rest, so waiting messages share it. */
    public static final class Text {
        private final byte[] head;
        private final byte[] rest;

        private Text(byte[] head, byte[] rest) {
            this.head = head;
            this.rest = rest;
        }

        /** Any thread may ask. */
        public byte[] bytes() {
            if (head.length == 0) {
                return escapeSupplementary(rest);
            }
            byte[] whole = Arrays.copyOf(head, Utf8.checkedSize((long) head.length + rest.length));
            System.arraycopy(rest, 0, whole, head.length, rest.length);
            return escapeSupplementary(whole);
        }
    }

    public ConverterJson(boolean schemas) {
        target = new ConnectJson(out, schemas, next -> head = next);
    }

    public Target<?> target() {
        return target;
    }

    /** @param message pushes one message to the {@link #target} */
    public Text write(Runnable message) {
        line.take(); // What a message that failed has left.
        out.startStreamedLine();
        message.run();
        out.endLine();
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Text(head, requireNonNull(line.take()));
    }

    /** The converter spells a character beyond U+FFFF, such as an emoji, as two escapes. */
    private static byte[] escapeSupplementary(byte[] json) {
        int count = 0;
        for (int at = nextSupplementary(json, 0); at < json.length; at = nextSupplementary(json, at + 1)) {
            count++;
        }
        if (count == 0) {
            return json;
        }
        long growth = (long) count * (ESCAPED_PAIR_BYTES - SUPPLEMENTARY_BYTES);
        byte[] escaped = Arrays.copyOf(json, Utf8.checkedSize(json.length + growth));
        int from = nextSupplementary(json, 0);
        for (int to = from; from < json.length; ) {
            int codePoint = Utf8.codePointAt(json, from, SUPPLEMENTARY_BYTES);
            to = JsonText.writeEscape(escaped, to, Character.highSurrogate(codePoint));
            to = JsonText.writeEscape(escaped, to, Character.lowSurrogate(codePoint));
            int plain = from + SUPPLEMENTARY_BYTES;
            from = nextSupplementary(json, plain);
            System.arraycopy(json, plain, escaped, to, from - plain);
            to += from - plain;
        }
        return escaped;
    }

    /** The index of the next byte whose four high bits are set, or the length. */
    private static int nextSupplementary(byte[] json, int start) {
        int at = start;
        for (; at <= json.length - Long.BYTES; at += Long.BYTES) {
            long word = Words.get(json, at);
            if ((word & word << 1 & word << 2 & word << 3 & HIGH_BITS) != 0) {
                break;
            }
        }
        while (at < json.length && (json[at] & 0xF0) != 0xF0) {
            at++;
        }
        return at;
    }
}
