package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.row.ValueVisitor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** MariaDB's COMPRESSED columns: a header byte, then either the plain value or its length and deflated bytes. */
final class CompressedReader extends ValueReader {
    private static final int PLAIN = 0;
    private static final int ZLIB = 8;
    private static final int NO_WRAPPER = 0x08;
    /** The servers' own ceiling on a value. */
    private static final int MAX_LENGTH = 1 << 30;
    /** A longer length is believed only after a dry run, so that damage cannot claim the heap. */
    private static final int TRUSTED_LENGTH = 1 << 20;

    private final ValueReader plain;

    CompressedReader(ValueReader plain) {
        super(plain.column);
        this.plain = plain;
    }

    @Override
    public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
        ByteReader in = new ByteReader(bytes, at, at + length);
        int header = length == 0 ? PLAIN : in.uint8();
        if (header == PLAIN) {
            plain.read(bytes, in.position(), in.remaining(), visitor);
            return;
        }
        if (header >> 4 != ZLIB) {
            throw damaged("there is no compression method " + (header >> 4));
        }
        long size = Numbers.bigEndian(bytes, in.skip(header & 7), header & 7);
        if (size > MAX_LENGTH) {
            throw damaged("it would decompress to " + size + " bytes, and the limit is 1 GiB");
        }
        boolean bare = (header & NO_WRAPPER) != 0;
        if (size > TRUSTED_LENGTH) {
            inflate(in, bare, size, new byte[1 << 16]);
        }
        byte[] value = new byte[(int) size];
        inflate(in, bare, size, value);
        plain.read(value, 0, value.length, visitor);
    }

    /** Checks that exactly {@code size} bytes come out, refilling a smaller array as often as it takes. */
    private static void inflate(ByteReader in, boolean bare, long size, byte[] out) {
        Inflater inflater = new Inflater(bare);
        try (InputStream stream = new InflaterInputStream(
                new ByteArrayInputStream(in.array(), in.position(), in.remaining()), inflater)) {
            long missing = size;
            int read;
            do {
                read = stream.readNBytes(out, 0, (int) Math.min(out.length, missing));
                missing -= read;
            } while (read > 0);
            if (missing > 0 || stream.read() >= 0) {
                throw damaged("it does not decompress to the " + size + " bytes that it claims");
            }
        } catch (IOException e) {
            throw damaged("it does not decompress (" + e.getMessage() + ")");
        } finally {
            inflater.end();
        }
    }
}
