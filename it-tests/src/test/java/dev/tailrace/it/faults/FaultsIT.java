package dev.tailrace.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Unchecked;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A concurrent workload runs through a seeded series of faults, and each sink's output must then build the very tables
 * that the server has. The seed fixes the faults and their order; the moments at which they strike vary.
 *
 * <p>Each change must find its row as its before image shows it, and each transaction ends by adding its number of
 * changes to a ledger row, which shows any gap. A repeat must equal its original but for the position, no torn line may
 * merge with the next, and no sink may fail except on a full output file. A failover waits until the standby has every
 * commit, and a crash waits for XA and DDL statements to end, because a server can log those differently from how it
 * recovers them.
 */
class FaultsIT {
    private static final long SEED = Long.getLong("faults.seed", 1);

    /** How many faults' worth of changes the sinks may fall behind, and the writers fall short. */
    private static final int SLACK = 20;

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void nothingIsLostOrAlteredWhateverFails(ServerKind kind) {
        ServerPair servers = ServerPair.shared(kind);
        Random random = new Random(SEED);
        // Each restart of an emulated MySQL takes many seconds, so the suite gives that a shorter round.
        int count = Integer.getInteger("faults.count", kind.isMariaDb() ? Fault.values().length - 1 : 7);
        long wanted = Long.getLong("faults.changes", kind.isMariaDb() ? 20_000 : 5_000);
        List<Fault> schedule = Fault.schedule(count, random);
        try (Database database = servers.primary().newDatabase();
                Rig rig = new Rig(servers, database);
                Workload workload = new Workload(servers, database)) {
            Instant start = Instant.now();
            workload.start(random, (int) Math.max(100, wanted / schedule.size()));
            strike(schedule, wanted, rig, workload, random);

            rig.await("the rest of the workload", () -> workload.committed() >= wanted);
            long changes = workload.finish();
            rig.await("all " + changes + " changes", () -> rig.delivered() >= changes);
            servers.awaitStandby();
            rig.finish();

            for (Replay replay : rig.replays()) {
                assertThat(replay.figures().changes()).isEqualTo(changes);
                assertEqualsTheServer(replay, workload);
            }
            assertThat(rig.stateFiles()).containsOnly("lock", "checkpoint");
            report(kind, schedule, rig, Duration.between(start, Instant.now()));
        }
    }

    private static void strike(List<Fault> schedule, long wanted, Rig rig, Workload workload, Random random) {
        Faults faults = new Faults(rig, workload, random);
        for (int i = 0; i < schedule.size(); i++) {
            long due = wanted * (i - SLACK) / schedule.size();
            workload.demand(wanted * (i + 1) / schedule.size());
            try {
                rig.await(
                        "the writers and sinks to keep up",
                        () -> workload.committed() >= due && rig.delivered() >= due);
                // Otherwise the fault strikes while the product is still recovering from the last.
                if (random.nextBoolean()) {
                    rig.awaitProgress();
                }
                Unchecked.run(() -> Thread.sleep(random.nextInt(100)));
                schedule.get(i).inject(faults);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "Seed " + SEED + ", fault " + i + ", the last of "
                                + schedule.subList(Math.max(0, i - 5), i + 1),
                        e);
            }
            if (i % 100 == 99) {
                System.out.printf("%d faults, %,d changes delivered%n", i + 1, rig.delivered());
            }
        }
    }

    private static void assertEqualsTheServer(Replay replay, Workload workload) {
        try (Sql sql = workload.connect()) {
            Map<String, List<Map<String, @Nullable String>>> tables = replay.tables();
            assertThat(tables)
                    .containsKey(Workload.LEDGER)
                    .containsKeys(sql.column("SHOW TABLES LIKE 'items%'").toArray(String[]::new));
            tables.forEach((name, rows) ->
                    assertThat(rows).as(name).isEqualTo(sql.rows("SELECT * FROM " + name + " ORDER BY id")));
        }
    }

    private static void report(ServerKind kind, List<Fault> schedule, Rig rig, Duration time) {
        System.out.printf(
                "%s, seed %d: %d faults in %d s%n%s%nstdout: %s%nhttp: %s%n",
                kind,
                SEED,
                schedule.size(),
                time.toSeconds(),
                schedule.stream().collect(Collectors.groupingBy(fault -> fault, TreeMap::new, Collectors.counting())),
                rig.replays().get(0).figures(),
                rig.replays().get(1).figures());
    }
}
