package dev.tailrace.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.table.TableName;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored form of a {@link Progress}, as docs/stored-formats.md describes it. */
final class ProgressFormat {
    private static final int VERSION = 1;
    /** In place of a count. It comes before the same table's count, so a release that knows only counts is unharmed. */
    private static final long REDEFINED = -1;

    private ProgressFormat() {}

    static byte[] encode(Progress progress) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(VERSION);
            writeGtids(out, progress.position().gtids());
            writeFilePosition(out, progress.position().file());
            writeText(out, progress.position().server());
            out.writeInt(progress.unfinished().size());
            for (UnfinishedTransaction transaction : progress.unfinished()) {
                writeUnfinished(out, transaction);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Progress decode(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            int version = in.readUnsignedByte();
            if (version != VERSION) {
                throw new TailraceException("The checkpoint's position has format " + version
                        + ". Run the Tailrace that wrote it, or a later one.");
            }
            Position position = new Position(readGtids(in), readFilePosition(in), readText(in));
            List<UnfinishedTransaction> unfinished = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                unfinished.add(readUnfinished(in));
            }
            return new Progress(position, unfinished);
        } catch (IOException | IllegalArgumentException e) {
            throw new TailraceException("The checkpoint's position is damaged. Restore it from a backup.", e);
        }
    }

    private static void writeUnfinished(DataOutputStream out, UnfinishedTransaction transaction) throws IOException {
        writeText(out, Objects.toString(transaction.gtid(), ""));
        writeFilePosition(out, transaction.start());
        out.writeInt(transaction.redefined().size() + transaction.delivered().size());
        for (TableName table : transaction.redefined()) {
            writeCount(out, table, REDEFINED);
        }
        for (Map.Entry<TableName, Long> count : transaction.delivered().entrySet()) {
            writeCount(out, count.getKey(), count.getValue());
        }
    }

    private static void writeCount(DataOutputStream out, TableName table, long count) throws IOException {
        writeText(out, table.database());
        writeText(out, table.table());
        out.writeLong(count);
    }

    private static UnfinishedTransaction readUnfinished(DataInputStream in) throws IOException {
        String gtid = readText(in);
        FilePosition start = readFilePosition(in);
        Map<TableName, Long> delivered = new HashMap<>();
        Set<TableName> redefined = new HashSet<>();
        for (int left = in.readInt(); left > 0; left--) {
            TableName table = new TableName(readText(in), readText(in));
            long count = in.readLong();
            if (count == REDEFINED) {
                redefined.add(table);
            } else {
                delivered.put(table, count);
            }
        }
        return new UnfinishedTransaction(gtid.isEmpty() ? null : Gtid.parse(gtid), start, delivered, redefined);
    }

    private static void writeGtids(DataOutputStream out, @Nullable GtidPosition gtids) throws IOException {
        out.writeBoolean(gtids != null);
        if (gtids != null) {
            writeText(out, gtids.toString());
        }
    }

    private static @Nullable GtidPosition readGtids(DataInputStream in) throws IOException {
        return in.readBoolean() ? GtidPosition.parse(readText(in)) : null;
    }

    private static void writeFilePosition(DataOutputStream out, FilePosition position) throws IOException {
        writeText(out, position.file());
        out.writeLong(position.offset());
    }

    private static FilePosition readFilePosition(DataInputStream in) throws IOException {
        return new FilePosition(readText(in), in.readLong());
    }

    // Not writeUTF: a GTID set can be longer than its 64 KB.
    private static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] utf8 = text.getBytes(UTF_8);
        out.writeInt(utf8.length);
        out.write(utf8);
    }

    private static String readText(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length > in.available()) {
            throw new EOFException();
        }
        return new String(in.readNBytes(length), UTF_8);
    }
}
