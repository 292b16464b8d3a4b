package dev.tailrace.it.mirror;

import dev.tailrace.it.mirror.MirrorTarget.MirroredTable;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Runs writes, DDL, requests for snapshots and kills against a random schema, in rounds. After each round the mirror must equal
 * the tables. {@code -Dseed} chooses the schema and the statements, and {@code -Dsize} multiplies the rounds and the rows.
 */
public final class MirrorProof {
    private static final int ROUNDS = 3;
    private static final int STEPS_IN_A_ROUND = 40;

    private final long seed = Long.getLong("seed", 1);
    private final int size = Integer.getInteger("size", 1);
    private final Random random = new Random(seed);
    private final RandomSchema schema = new RandomSchema(random);
    private final Database database;
    private final MirrorTarget target;
    private final RandomWrites writes;
    private final RandomAlterations alterations;
    private final List<String> definitions = new ArrayList<>();

    public MirrorProof(Database database, MirrorTarget target) {
        this.database = database;
        this.target = target;
        writes = new RandomWrites(random, schema, target.holdsEqualRows());
        alterations = new RandomAlterations(
                random, schema, writes, database.value("SELECT VERSION()").contains("MariaDB"));
    }

    public void run() {
        execute(schema.creation());
        schema.tables().forEach(table -> execute(writes.inserts(table, 20)));
        execute(writes.inserts(RandomSchema.PARTITIONED, 500 * size));
        try (Tailrace tailrace = new Tailrace()) {
            tailrace.configure(
                    database.server(),
                    "sinks." + database.name() + " { start = snapshot, retry.max-delay = 200 ms",
                    target.prepare(database.name(), schema.mirrored()),
                    "}");
            for (int round = 0; round < ROUNDS * size; round++) {
                disturb(tailrace, round);
                tailrace.catchUp();
                schema.mirrored().forEach(table -> compare(database, target, table));
            }
            Run verify = tailrace.finish("verify", database.name());
            if (verify.awaitExit() != 0) {
                throw new AssertionError("The mirror is equal, but verify says:\n" + verify.stdout() + verify);
            }
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "With -Dseed=" + seed + " -Dsize=" + size + ", mirroring " + schema.mirrored() + ", after:\n"
                            + String.join(";\n", definitions) + "\n" + e.getMessage(),
                    e);
        }
    }

    /** A copy would hide a wrong replay, so every third round has only writes. */
    private void disturb(Tailrace tailrace, int round) {
        boolean onlyWrites = round % 3 == 2;
        int killAt = random.nextInt(STEPS_IN_A_ROUND);
        int requestAt = onlyWrites ? -1 : random.nextInt(STEPS_IN_A_ROUND);
        int crashAt = round % 3 == 1 ? random.nextInt(STEPS_IN_A_ROUND) : -1;
        Run run = follow(tailrace);
        for (int step = 0; step < STEPS_IN_A_ROUND; step++) {
            execute(writes.next());
            if (!onlyWrites && step % 5 == 0) {
                execute(alterations.next());
            }
            if (step == requestAt) {
                String table =
                        database.name() + "." + schema.pick(schema.mirrored()).name();
                tailrace.start("snapshot", "-c", tailrace.configFile().toString(), database.name(), table)
                        .awaitSuccess();
            }
            if (step == crashAt) {
                target.crash();
            }
            if (step == killAt) {
                kill(run);
                run = follow(tailrace);
            }
        }
        kill(run);
    }

    private static Run follow(Tailrace tailrace) {
        return tailrace.follow().awaitLog("event=started");
    }

    private static void kill(Run run) {
        if (!run.process().isAlive()) {
            throw new AssertionError("Tailrace has stopped: " + run);
        }
        run.kill();
    }

    private void execute(List<String> statements) {
        for (String statement : statements) {
            if (!statement.matches("(INSERT|UPDATE|DELETE|REPLACE|BEGIN|COMMIT|ROLLBACK|SET foreign).*")) {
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
