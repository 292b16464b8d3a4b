package dev.tailrace.it.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.it.mirror.MirrorTarget.MirroredTable;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs writes, DDL, requests for snapshots and kills against a random schema, in rounds. After each round the mirrors must equal
 * the tables. {@code -Dseed} chooses the schema and the statements, and {@code -Dsize} multiplies the rounds and the rows.
 */
public final class MirrorProof {
    private static final int ROUNDS = 3;
    private static final int STEPS_IN_A_ROUND = 40;
    private static final int FAULTS_IN_A_LONG_ROUND = 8;
    private static final int RANDOM_COLUMNS = Integer.getInteger("columns", 8);

    private final long seed = Long.getLong("seed", 1);
    private final int size = Integer.getInteger("size", 1);
    private final Random random = new Random(seed);
    private final RandomSchema schema;
    private final Map<String, MirrorTarget> sinks = new LinkedHashMap<>();
    private final RandomWrites writes;
    private final RandomAlterations alterations;
    private final List<String> definitions = new ArrayList<>();
    private final Tailrace tailrace = new Tailrace();
    private Database database;
    private @Nullable Run run;

    /** The targets are all of one kind: those that hold everything, or those that do not. */
    public MirrorProof(Database database, MirrorTarget... targets) {
        this.database = database;
        for (MirrorTarget target : targets) {
            sinks.put(database.name() + (sinks.isEmpty() ? "" : "_" + sinks.size()), target);
        }
        schema = new RandomSchema(
                random,
                RandomTypes.some(random, targets[0].holdsEverything() ? RANDOM_COLUMNS : 0)
                        .withoutSpatial());
        writes = new RandomWrites(random, schema, targets[0].holdsEqualRows());
        alterations = new RandomAlterations(
                random, schema, writes, database.value("SELECT VERSION()").contains("MariaDB"));
    }

    /** Kills Tailrace in each round, and the targets in every third. */
    public void run() {
        run(
                ROUNDS * size,
                round -> round % 3 == 1 ? List.of(this::killTailrace, this::killTargets) : List.of(this::killTailrace));
    }

    /** Kills Tailrace, the source and each target in turn, so many times in all. The source must be the test's own. */
    public void runWithFaults(int faults) {
        List<Runnable> kinds = new ArrayList<>(List.of(this::killTailrace, this::killSource));
        sinks.values().forEach(target -> kinds.add(target::crash));
        int rounds = Math.max(ROUNDS, faults / FAULTS_IN_A_LONG_ROUND);
        run(
                rounds,
                round -> IntStream.range(faults * round / rounds, faults * (round + 1) / rounds)
                        .mapToObj(fault -> kinds.get(fault % kinds.size()))
                        .toList());
    }

    private void run(int rounds, IntFunction<List<Runnable>> faultsOfRound) {
        try (tailrace) {
            allowZeroDates();
            execute(schema.creation());
            schema.tables().forEach(table -> execute(writes.inserts(table, 20)));
            execute(writes.inserts(RandomSchema.PARTITIONED, 500 * size));
            tailrace.configure(
                    database.server(),
                    sinks.entrySet().stream()
                            .map(sink -> "sinks." + sink.getKey() + " { start = snapshot, retry.max-delay = 200 ms\n"
                                    + sink.getValue().prepare(database.name(), schema.mirrored()) + "\n}")
                            .collect(joining("\n")));
            for (int round = 0; round < rounds; round++) {
                disturb(round, faultsOfRound.apply(round));
                tailrace.catchUp();
                sinks.values()
                        .forEach(target -> schema.mirrored().forEach(table -> target.assertMirrors(database, table)));
            }
            sinks.keySet().forEach(this::verify);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "With -Dseed=" + seed + " -Dsize=" + size + ", mirroring " + schema.mirrored() + ", after:\n"
                            + String.join(";\n", definitions) + "\n" + e.getMessage(),
                    e);
        }
    }

    private void verify(String sink) {
        Run verify = tailrace.finish("verify", sink);
        if (verify.awaitExit() != 0) {
            throw new AssertionError("The mirror is equal, but verify says:\n" + verify.stdout() + verify);
        }
    }

    /** A copy would hide a wrong replay, so every third round has only writes. */
    private void disturb(int round, List<Runnable> faults) {
        boolean onlyWrites = round % 3 == 2;
        int[] faultAt = faults.stream()
                .mapToInt(any -> random.nextInt(STEPS_IN_A_ROUND))
                .toArray();
        int requestAt = onlyWrites ? -1 : random.nextInt(STEPS_IN_A_ROUND);
        run = follow();
        for (int step = 0; step < STEPS_IN_A_ROUND; step++) {
            execute(writes.next());
            if (!onlyWrites && step % 5 == 0) {
                execute(alterations.next());
            }
            if (step == requestAt) {
                String table =
                        database.name() + "." + schema.pick(schema.mirrored()).name();
                String sink = schema.pick(List.copyOf(sinks.keySet()));
                tailrace.start("snapshot", "-c", tailrace.configFile().toString(), sink, table)
                        .awaitSuccess();
            }
            for (int i = 0; i < faultAt.length; i++) {
                if (faultAt[i] == step) {
                    faults.get(i).run();
                }
            }
        }
        kill();
    }

    private void killTailrace() {
        kill();
        run = follow();
    }

    private void killTargets() {
        sinks.values().forEach(MirrorTarget::crash);
    }

    private void killSource() {
        database.execute("FLUSH TABLES myisam"); // Or it would need a repair.
        database.server().kill();
        database.server().start();
        database = database.reconnect();
        allowZeroDates();
    }

    private void allowZeroDates() {
        database.execute("SET sql_mode = 'STRICT_TRANS_TABLES'");
    }

    private Run follow() {
        return tailrace.follow().awaitLog("event=started");
    }

    private void kill() {
        Run running = requireNonNull(run);
        if (!running.process().isAlive() || running.stderr().contains("level=error event=sink_failed")) {
            throw new AssertionError("Tailrace has stopped: " + running);
        }
        running.kill();
    }

    private void execute(List<String> statements) {
        for (String statement : statements) {
            if (!statement.matches("(INSERT|UPDATE|DELETE|REPLACE|BEGIN|COMMIT|ROLLBACK|SET (foreign|binlog|@)).*")) {
                definitions.add(statement);
            }
            try {
                database.execute(statement);
            } catch (IllegalStateException e) {
                // The writes do not know which rows the keys allow.
                if (!(e.getCause() instanceof SQLIntegrityConstraintViolationException)) {
                    throw e;
                }
            }
        }
    }

    /** Fails unless the target has just the rows that the server's own SELECT gives. */
    public static void compare(Database database, MirrorTarget target, MirroredTable table) {
        List<List<String>> extra = new ArrayList<>(target.rows(database.name(), table));
        List<List<String>> missing = new ArrayList<>();
        for (var row : database.rows("SELECT " + String.join(", ", table.columns()) + " FROM " + table.name())) {
            List<String> values = row.values().stream().map(String::valueOf).toList();
            if (!extra.remove(values)) {
                missing.add(values);
            }
        }
        if (!missing.isEmpty() || !extra.isEmpty()) {
            throw new AssertionError(
                    "The mirror of " + table.name() + " lacks " + missing + " and has besides " + extra);
        }
    }
}
