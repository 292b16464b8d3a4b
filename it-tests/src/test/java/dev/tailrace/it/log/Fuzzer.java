package dev.tailrace.it.log;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.format.event.Event;
import dev.tailrace.it.support.Unchecked;
import dev.tailrace.json.EventWriter;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.zip.CRC32;

/**
 * Damages a binlog file in seeded ways and decodes it to JSON. It runs in a JVM of its own with a small heap, where any
 * failure but a {@link DecodeException} ends it. Checksums are repaired, or they would catch everything.
 */
final class Fuzzer implements ChangeConsumer {
    private static final int MAGIC_LENGTH = 4;
    private static final byte[] EXTREMES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFB, (byte) 0xFC, (byte) 0xFE, (byte) 0xFF
    };

    private final Source source = ServiceLoader.load(Source.class).findFirst().orElseThrow();
    private final Path spillFolder;
    private EventWriter json;
    private long changes;

    private Fuzzer(Path spillFolder) {
        this.spillFolder = spillFolder;
    }

    /** Arguments: the file, the first seed, the number of rounds, and a folder for spills. */
    public static void main(String[] arguments) throws IOException {
        byte[] file = Files.readAllBytes(Path.of(arguments[0]));
        long firstSeed = Long.parseLong(arguments[1]);
        Fuzzer fuzzer = new Fuzzer(Path.of(arguments[3]));
        fuzzer.decode(file, new Random(firstSeed));
        long intact = fuzzer.changes;
        List<int[]> events = eventsOf(file);
        int refused = 0;
        for (long seed = firstSeed; seed < firstSeed + Long.parseLong(arguments[2]); seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            try {
                fuzzer.decode(damaged(file, events.get(random.nextInt(events.size())), random), random);
            } catch (DecodeException expected) {
                refused++;
            } catch (RuntimeException | Error e) {
                throw new AssertionError("Seed " + seed, e);
            }
        }
        System.out.println(intact + " " + refused);
    }

    private static List<int[]> eventsOf(byte[] file) {
        List<int[]> events = new ArrayList<>();
        for (int start = MAGIC_LENGTH; start < file.length; start += (int) Event.lengthInLog(file, start)) {
            events.add(new int[] {start, start + (int) Event.lengthInLog(file, start)});
        }
        return events;
    }

    private static byte[] damaged(byte[] file, int[] event, Random random) {
        byte[] copy = file.clone();
        int length = event[1] - event[0] - Integer.BYTES;
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = event[0] + random.nextInt(random.nextBoolean() ? length : Math.min(length, 80));
            switch (random.nextInt(4)) {
                case 0 -> copy[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> copy[at] = (byte) random.nextInt();
                case 2 -> copy[at] = EXTREMES[random.nextInt(EXTREMES.length)];
                default -> Arrays.fill(copy, at, at + 4, EXTREMES[random.nextInt(EXTREMES.length)]);
            }
        }
        repairChecksum(copy, event[0], event[1]);
        return copy;
    }

    static void repairChecksum(byte[] file, int start, int end) {
        CRC32 checksum = new CRC32();
        checksum.update(file, start, end - Integer.BYTES - start);
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(end - Integer.BYTES, (int) checksum.getValue());
    }

    private void decode(byte[] file, Random random) {
        json = JsonFormat.DEFAULT.newWriter(OutputStream.nullOutputStream());
        Selection everything = new Selection(
                new TablePatterns(List.of(), List.of()), Selection.Statements.DELIVER, true, null, spillFolder);
        try (BinlogDecoder decoder = source.decoder(everything)) {
            decoder.startFile("fuzzed");
            int chunk = 1 + random.nextInt(random.nextBoolean() ? 40 : file.length);
            for (int at = 0; at < file.length; at += chunk) {
                decoder.feed(file, at, Math.min(chunk, file.length - at));
                for (CommittedTransaction next = decoder.next(); next != null; next = decoder.next()) {
                    next.decode(this);
                }
            }
            decoder.endFile();
        }
    }

    @Override
    public void accept(ChangeEvent event, int size) {
        Unchecked.run(() -> json.write(event));
        changes++;
    }
}
