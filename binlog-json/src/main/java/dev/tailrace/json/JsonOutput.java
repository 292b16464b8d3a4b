package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.text.Digits;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of lines, and JSON's tokens written straight into it. That is much faster than Jackson's generator,
 * whose output the tests hold this class to.
 *
 * <p>Only finished lines reach the stream. A line too long to hold is dropped as it is written, and its caller writes
 * it again as a streamed line.
 */
final class JsonOutput {
    private static final int INITIAL_SIZE = 1 << 16;
    private static final int LONGEST_HELD_LINE = 1 << 22;
    private static final int TEXT_CHUNK = 1024;
    private static final int BASE64_CHUNK = 3 * 1024;

    private enum Line {
        HELD,
        DROPPED,
        STREAMED
    }

    private final OutputStream destination;
    private final boolean jvmDigits;

    // The JDK's encoder takes only whole arrays. Small ones stay in the cache, and bring its vector code on sooner.
    private final byte[] plainChunk = new byte[BASE64_CHUNK];
    private final byte[] encodedChunk = new byte[BASE64_CHUNK / 3 * 4];

    private byte[] buffer;
    private int position;
    private int finished;
    private Line line = Line.HELD;

    JsonOutput(OutputStream destination) {
        this(destination, false);
    }

    /** @param jvmDigits whether to spell floating-point numbers as this JVM does, at times with needless digits */
    JsonOutput(OutputStream destination, boolean jvmDigits) {
        this.destination = destination;
        this.jvmDigits = jvmDigits;
        this.buffer = new byte[INITIAL_SIZE];
    }

    /** Forgets any line that was left unfinished. */
    void startLine() {
        position = finished;
        line = Line.HELD;
    }

    void startStreamedLine() {
        position = finished;
        line = Line.STREAMED;
    }

    /** Returns false if the line was dropped for its length. */
    boolean endLine() {
        raw('\n');
        if (line == Line.DROPPED) {
            return false;
        }
        finished = position;
        return true;
    }

    void flush() throws IOException {
        position = finished;
        drainFinishedLines();
        destination.flush();
    }

    /** The buffer, with room for this many bytes from {@link #position}. */
    byte[] reserve(int length) {
        if (length > buffer.length - position) {
            makeRoom(length);
        }
        return buffer;
    }

    int position() {
        return position;
    }

    void advanceTo(int end) {
        position = end;
    }

    void raw(char ascii) {
        reserve(1)[position++] = (byte) ascii;
    }

    void raw(byte[] json) {
        raw(json, json.length);
    }

    void raw(byte[] json, int length) {
        byte[] out = reserve(length);
        System.arraycopy(json, 0, out, position, length);
        position += length;
    }

    void raw(Fragment json) {
        position = json.copyTo(reserve(json.room()), position);
    }

    @SuppressWarnings("deprecation") // The one getBytes that copies into an array; it is right for ASCII.
    void raw(String ascii) {
        ascii.getBytes(0, ascii.length(), reserve(ascii.length()), position);
        position += ascii.length();
    }

    void number(long value) {
        position = JsonNumbers.writeLong(reserve(JsonNumbers.ROOM), position, value);
    }

    void number(double value) {
        int end = jvmDigits ? -1 : Digits.writeShortDouble(reserve(JsonNumbers.ROOM), position, value);
        if (end >= 0) {
            position = end;
        } else if (Double.isFinite(value)) {
            raw(jvmDigits ? Double.toString(value) : JsonNumbers.spell(value));
        } else {
            string(Double.toString(value));
        }
    }

    /** JSON has no number for NaN or an infinity, which a VECTOR can hold. */
    void number(float value) {
        if (Float.isFinite(value)) {
            raw(jvmDigits ? Float.toString(value) : JsonNumbers.spell(value));
        } else {
            number((double) value);
        }
    }

    /** A string such as {@code "-0.50"}, of at most 18 significant digits. */
    void decimal(long unscaled, int scale) {
        raw('"');
        number(unscaled, scale);
        raw('"');
    }

    void number(long unscaled, int scale) {
        position = Digits.writeDecimal(reserve(JsonNumbers.ROOM + scale), position, unscaled, scale);
    }

    void string(@Nullable String text) {
        if (text == null) {
            raw("null");
        } else {
            byte[] utf8 = text.getBytes(UTF_8);
            string(utf8, 0, utf8.length);
        }
    }

    void string(byte[] utf8, int offset, int length) {
        if (length > TEXT_CHUNK) {
            raw('"');
            text(utf8, offset, offset + length, true);
            raw('"');
            return;
        }
        byte[] out = reserve(JsonText.roomFor(length) + 2);
        out[position] = '"';
        int end = (int) JsonText.copy(utf8, offset, offset + length, offset + length, out, position + 1, true);
        out[end] = '"';
        position = end + 1;
    }

    /** JSON that the server printed. Whatever its strings hold, it stays valid UTF-8 on one line. */
    void document(byte[] utf8, int offset, int length) {
        text(utf8, offset, offset + length, false);
    }

    private void text(byte[] utf8, int start, int end, boolean escapeQuotes) {
        int at = start;
        while (at < end && line != Line.DROPPED) {
            int chunk = Math.min(end - at, TEXT_CHUNK);
            long next =
                    JsonText.copy(utf8, at, at + chunk, end, reserve(JsonText.roomFor(chunk)), position, escapeQuotes);
            at = (int) (next >>> 32);
            position = (int) next;
        }
    }

    void base64(byte[] bytes, int offset, int length) {
        raw('"');
        int end = offset + length;
        int at = offset;
        for (; end - at >= BASE64_CHUNK && line != Line.DROPPED; at += BASE64_CHUNK) {
            System.arraycopy(bytes, at, plainChunk, 0, BASE64_CHUNK);
            raw(encodedChunk, Base64.getEncoder().encode(plainChunk, encodedChunk));
        }
        if (line != Line.DROPPED) {
            raw(Base64.getEncoder().encode(Arrays.copyOfRange(bytes, at, end)));
        }
        raw('"');
    }

    private void makeRoom(int length) {
        try {
            drainFinishedLines();
            if (length <= buffer.length - position) {
                return;
            }
            if (position + length > LONGEST_HELD_LINE) {
                if (line == Line.STREAMED) {
                    destination.write(buffer, 0, position);
                } else {
                    line = Line.DROPPED;
                }
                position = 0;
            }
            if (length > buffer.length - position) {
                buffer = Arrays.copyOf(buffer, Math.max(position + length, 2 * buffer.length));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void drainFinishedLines() throws IOException {
        int length = finished;
        if (length > 0) {
            // Counted as gone even if the write fails, so that a retry never sends part of them twice.
            finished = 0;
            destination.write(buffer, 0, length);
            position -= length;
            System.arraycopy(buffer, length, buffer, 0, position);
        }
    }
}
