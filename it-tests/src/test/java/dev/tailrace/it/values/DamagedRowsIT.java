package dev.tailrace.it.values;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;

/** Real table maps and rows events with bytes changed, as if no checksum had caught it. {@code -Drounds} runs longer. */
class DamagedRowsIT {
    private static final int ROUNDS = Integer.getInteger("rounds", 30_000);
    private static final int CHECKSUM_BYTES = 4;
    private static final long MAX_ALLOCATION = 16 << 20;

    private final Random random = new Random(Long.getLong("seed", 1));
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private record Sample(Event map, Event rows) {}

    @OnServers({ServerKind.MARIADB, ServerKind.MYSQL_9})
    @Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void damageGivesOnlyOurOwnErrorAndNoRunawayAllocation(Database database) throws IOException {
        Dialect server = LogFlavour.dialectOf(ServerVersion.parse(database.value("SELECT VERSION()")));
        List<Sample> samples = samples(database);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Sample sample = samples.get(random.nextInt(samples.size()));
            Sample damaged = round % 3 == 0
                    ? new Sample(damage(sample.map()), sample.rows())
                    : new Sample(sample.map(), damage(sample.rows()));
            long before = threads.getCurrentThreadAllocatedBytes();
            try {
                decode(damaged, server);
            } catch (DecodeException expected) {
                refused++;
                if (round % 3 != 0) {
                    assertThat(expected.getMessage())
                            .contains(
                                    TableMap.parse(sample.map(), server).name().toString());
                }
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MAX_ALLOCATION);
        }
        assertThat(refused).as("damage that was noticed").isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
    }

    private static void decode(Sample sample, Dialect server) {
        TableReader.of(TableMap.parse(sample.map(), server))
                .showingJsonEdits()
                .read(sample.rows(), (type, before, after, size) -> {
                    Stream.of(before, after).filter(Objects::nonNull).forEach(Row::toMap);
                });
    }

    private Event damage(Event event) {
        byte[] bytes = event.copy().array();
        int body = bytes.length - Event.HEADER_LENGTH;
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = Event.HEADER_LENGTH + random.nextInt(random.nextBoolean() ? body : Math.min(body, 80));
            bytes[at] =
                    (byte) new int[] {0, 0xFF, bytes[at] ^ 1 << random.nextInt(8), random.nextInt()}[random.nextInt(4)];
        }
        int length = random.nextInt(8) == 0 ? Event.HEADER_LENGTH + random.nextInt(body) : bytes.length;
        return new Event(Arrays.copyOf(bytes, length), 0, length);
    }

    private List<Sample> samples(Database database) throws IOException {
        Ledger ledger = new Ledger(database);
        RandomColumns types = new RandomColumns(random, database);
        Path file = database.server()
                .fileOf(() -> ledger.withFullMetadata(() -> {
                    AwkwardValues.write(ledger, database, "");
                    for (int i = 0; i < 4; i++) {
                        new RandomTable(ledger, types, random, "random_" + i).insertUpdateAndDelete();
                    }
                }));
        byte[] log = Files.readAllBytes(file);

        List<Sample> samples = new ArrayList<>();
        Event map = null;
        for (int at = (int) FilePosition.FIRST_EVENT; at < log.length; at += (int) Event.lengthInLog(log, at)) {
            Event event = new Event(log, at, at + (int) Event.lengthInLog(log, at) - CHECKSUM_BYTES);
            if (event.type() == EventType.TABLE_MAP) {
                map = event;
            } else if (EventType.holdsRows(event.type()) && event.length() < 1 << 16) {
                samples.add(new Sample(map, event));
            }
        }
        return samples;
    }
}
