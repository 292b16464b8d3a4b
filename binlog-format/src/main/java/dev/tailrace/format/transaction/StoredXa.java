package dev.tailrace.format.transaction;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.group.Xid;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A prepared transaction as checkpoint entries, each beginning with the format's version. {@code xa-events/XID/N}
 * holds chunk N of its {@link EventRecords}; {@code xa/XID}, written last, counts the chunks and the events,
 * and from its second version on names the tables whose rows were left out.
 */
final class StoredXa {
    private static final byte CHUNK_VERSION = 1;
    private static final byte SUMMARY_VERSION = 2;
    private static final String SUMMARY = "xa/";
    private static final String CHUNK = "xa-events/";
    /** Below the 1 MB that brokers and key-value stores commonly allow for one value. */
    private static final int CHUNK_SIZE = 512 << 10;

    /** @param filtered null in the first version */
    record Summary(int chunks, @Nullable List<TableName> filtered) {}

    private StoredXa() {}

    static Set<String> keysIn(Checkpoint checkpoint) {
        return checkpoint.keys().stream()
                .filter(key -> key.startsWith(SUMMARY) || key.startsWith(CHUNK))
                .collect(Collectors.toCollection(HashSet::new));
    }

    static List<Xid> transactionsIn(Checkpoint checkpoint) {
        return checkpoint.keys().stream()
                .filter(key -> key.startsWith(SUMMARY))
                .map(key -> new Xid(key.substring(SUMMARY.length())))
                .toList();
    }

    static List<String> keys(Xid xid, int chunks) {
        return Stream.concat(
                        Stream.of(SUMMARY + xid), IntStream.range(0, chunks).mapToObj(n -> chunkKey(xid, n)))
                .toList();
    }

    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing but an Enumeration.
    static Summary read(Xid xid, Checkpoint checkpoint, HeldEvents into) {
        try {
            DataInputStream summary = new DataInputStream(open(checkpoint, SUMMARY + xid, SUMMARY_VERSION));
            int chunks = summary.readInt();
            Iterator<InputStream> each = IntStream.range(0, chunks)
                    .mapToObj(n -> open(checkpoint, chunkKey(xid, n), CHUNK_VERSION))
                    .iterator();
            InputStream records = new SequenceInputStream(new Enumeration<>() {
                @Override
                public boolean hasMoreElements() {
                    return each.hasNext();
                }

                @Override
                public InputStream nextElement() {
                    return each.next();
                }
            });
            EventRecords.read(new DataInputStream(records), summary.readLong(), into::add);
            boolean namesFiltered = checkpoint.get(SUMMARY + xid)[0] == SUMMARY_VERSION;
            return new Summary(chunks, namesFiltered ? readNames(summary) : null);
        } catch (IOException e) {
            throw damaged(SUMMARY + xid);
        }
    }

    private static List<TableName> readNames(DataInputStream in) throws IOException {
        List<TableName> names = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            names.add(new TableName(in.readUTF(), in.readUTF()));
        }
        return names;
    }

    /** The entry after its version. */
    private static InputStream open(Checkpoint checkpoint, String key, int newestVersion) {
        if (!checkpoint.keys().contains(key)) {
            throw damaged(key);
        }
        InputStream in = new ByteArrayInputStream(checkpoint.get(key));
        try {
            int version = in.read();
            if (version < 1 || version > newestVersion) {
                throw Checkpoint.unknownFormat(key);
            }
        } catch (IOException e) {
            throw damaged(key);
        }
        return in;
    }

    private static TailraceException damaged(String key) {
        return new TailraceException(
                "The checkpoint's entry " + key + " is missing or damaged. Restore it from a backup, or"
                        + " choose where to go on with 'tailrace checkpoint set'.");
    }

    private static String chunkKey(Xid xid, int number) {
        return CHUNK + xid + "/" + number;
    }

    /** Makes the entries of one transaction, one at a time. */
    static final class Writer {
        private static final int PAYLOAD = CHUNK_SIZE - 1;

        private final Xid xid;
        private final List<TableName> filtered;
        private final long events;
        private final InputStream records;
        private final int chunks;
        private int written;

        Writer(Xid xid, HeldEvents held, List<TableName> filtered) {
            this.xid = xid;
            this.filtered = filtered;
            events = held.count();
            records = held.openRecords();
            chunks = Math.toIntExact(EventRecords.length(events, held.bytes()) / PAYLOAD + 1);
        }

        int chunks() {
            return chunks;
        }

        boolean isAtLastChunk() {
            return written == chunks - 1;
        }

        CheckpointEntry nextChunk() {
            return entry(chunkKey(xid, written++), CHUNK_VERSION, out -> out.write(records.readNBytes(PAYLOAD)));
        }

        CheckpointEntry summary() {
            return entry(SUMMARY + xid, SUMMARY_VERSION, out -> {
                out.writeInt(chunks);
                out.writeLong(events);
                out.writeInt(filtered.size());
                for (TableName table : filtered) {
                    out.writeUTF(table.database());
                    out.writeUTF(table.table());
                }
            });
        }

        private interface Content {
            void writeTo(DataOutputStream out) throws IOException;
        }

        private static CheckpointEntry entry(String key, byte version, Content content) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (DataOutputStream out = new DataOutputStream(bytes)) {
                out.writeByte(version);
                content.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new CheckpointEntry(key, bytes.toByteArray());
        }
    }
}
