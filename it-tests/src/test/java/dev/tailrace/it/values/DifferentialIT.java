package dev.tailrace.it.values;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** Random tables through the whole product. {@code -Dseed} and {@code -Dtables} give other and longer rounds. */
class DifferentialIT {
    private static final int TABLES = Integer.getInteger("tables", 8);
    private static final List<String> ROW_IMAGES = List.of("FULL", "MINIMAL", "FULL", "NOBLOB");

    private final Random random = new Random(Long.getLong("seed", 1));

    @AutoClose
    final Tailrace tailrace = new Tailrace()
            .environment(
                    "JAVA_TOOL_OPTIONS",
                    "-Duser.timezone=Pacific/Chatham -Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9");

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void everyEventEqualsTheServersSelect(Database database) {
        compare(database);
    }

    @OnServers(ServerKind.MARIADB)
    void soDoesEveryEventInMariaDbsOldTemporalFormats(Database database) {
        database.execute("SET GLOBAL mysql56_temporal_format = OFF");
        try {
            compare(database);
        } finally {
            database.execute("SET GLOBAL mysql56_temporal_format = ON");
        }
    }

    private void compare(Database database) {
        Ledger ledger = new Ledger(database);
        RandomColumns types = new RandomColumns(random, database);
        // Tables from before the first run are known from the catalogue, and later ones from their DDL.
        List<RandomTable> older = IntStream.range(0, TABLES / 2)
                .mapToObj(i -> new RandomTable(ledger, types, random, "older_" + i))
                .toList();
        tailrace.configure(database).catchUp();

        older.forEach(RandomTable::insertUpdateAndDelete);
        ledger.withEachMetadata(prefix -> {
            for (int i = 0; i < TABLES; i++) {
                ledger.rowImage(ROW_IMAGES.get(i % ROW_IMAGES.size()));
                new RandomTable(ledger, types, random, prefix + i).insertUpdateAndDelete();
            }
        });

        ledger.assertMatches(tailrace.catchUp().rows());
        ledger.assertSnapshotMatches(tailrace);
    }
}
