package dev.tailrace.engine.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;

/**
 * The bytes of a checkpoint file: a header, then records that each set or remove one key.
 *
 * <p>The header says where the committed records end, and is rewritten only once they are on disk. So whatever lies
 * beyond that is the remains of a crash, and whatever is wrong before it is damage: the two are never confused.
 *
 * <p>It uses {@link RandomAccessFile} because an interrupt would close a channel.
 */
final class CheckpointLog implements Closeable {
    static final int HEADER_SIZE = 24;

    private static final long MAGIC =
            ByteBuffer.wrap("TAILRACE".getBytes(US_ASCII)).getLong();
    private static final int VERSION = 1;
    private static final int CHECKSUM_SIZE = Integer.BYTES;
    private static final int LENGTHS_SIZE = 2 * Integer.BYTES;
    private static final int REMOVED = -1;

    private final RandomAccessFile file;
    private long end = HEADER_SIZE;

    /** Where a record lies in the file. */
    record Extent(long offset, int size) {}

    /** The bytes are not what was committed. */
    static final class DamageException extends IOException {
        private static final long serialVersionUID = 1;

        DamageException(String message) {
            super(message);
        }
    }

    CheckpointLog(Path path, boolean writable) throws IOException {
        file = new RandomAccessFile(path.toFile(), writable ? "rw" : "r");
    }

    /** Checks every committed record and shows it to the reader. Later appends follow the last of them. */
    void replay(BiConsumer<CheckpointEntry, Extent> reader) throws IOException {
        end = readHeader();
        for (long offset = HEADER_SIZE; offset < end; ) {
            ByteBuffer lengths = readBytes(offset, LENGTHS_SIZE);
            int keyLength = lengths.getInt();
            long size = (long) LENGTHS_SIZE + keyLength + Math.max(lengths.getInt(), 0) + CHECKSUM_SIZE;
            if (keyLength < 0 || size > Math.min(end - offset, Integer.MAX_VALUE)) {
                throw new DamageException("the record at byte " + offset + " has an impossible length");
            }
            Extent extent = new Extent(offset, (int) size);
            reader.accept(read(extent), extent);
            offset += size;
        }
    }

    CheckpointEntry read(Extent extent) throws IOException {
        ByteBuffer record = readChecked(extent.offset(), extent.size());
        byte[] key = new byte[record.getInt()];
        int valueLength = record.getInt();
        record.get(key);
        byte[] value = null;
        if (valueLength != REMOVED) {
            value = new byte[valueLength];
            record.get(value);
        }
        return new CheckpointEntry(new String(key, UTF_8), value);
    }

    Extent append(CheckpointEntry entry) throws IOException {
        byte[] key = entry.key().getBytes(UTF_8);
        byte[] value = entry.value();
        int size = LENGTHS_SIZE + key.length + (value == null ? 0 : value.length) + CHECKSUM_SIZE;
        ByteBuffer record = ByteBuffer.allocate(size)
                .putInt(key.length)
                .putInt(value == null ? REMOVED : value.length)
                .put(key);
        if (value != null) {
            record.put(value);
        }
        writeChecked(end, record);
        Extent extent = new Extent(end, size);
        end += size;
        return extent;
    }

    void commit() throws IOException {
        file.setLength(end);
        file.getFD().sync();
        writeChecked(
                0,
                ByteBuffer.allocate(HEADER_SIZE).putLong(MAGIC).putInt(VERSION).putLong(end));
        file.getFD().sync();
    }

    long size() {
        return end;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private long readHeader() throws IOException {
        ByteBuffer header = readChecked(0, HEADER_SIZE);
        if (header.getLong() != MAGIC) {
            throw new DamageException("it is some other kind of file");
        }
        int version = header.getInt();
        if (version != VERSION) {
            throw new IOException("it has format " + version + " and needs the Tailrace that wrote it, or a later one");
        }
        long committed = header.getLong();
        if (committed > file.length()) {
            throw new DamageException("it should have " + committed + " bytes but has " + file.length());
        }
        return committed;
    }

    private ByteBuffer readChecked(long offset, int size) throws IOException {
        ByteBuffer bytes = readBytes(offset, size);
        if (bytes.getInt(size - CHECKSUM_SIZE) != checksum(bytes)) {
            throw new DamageException("the checksum does not match at byte " + offset);
        }
        return bytes;
    }

    private ByteBuffer readBytes(long offset, int size) throws IOException {
        byte[] bytes = new byte[size];
        try {
            file.seek(offset);
            file.readFully(bytes);
        } catch (EOFException e) {
            throw new DamageException("it is cut short at byte " + file.length());
        }
        return ByteBuffer.wrap(bytes);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Every buffer here is the whole of its array.
    private void writeChecked(long offset, ByteBuffer bytes) throws IOException {
        file.seek(offset);
        file.write(bytes.putInt(checksum(bytes)).array());
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(0, bytes.capacity() - CHECKSUM_SIZE));
        return (int) crc.getValue();
    }
}
