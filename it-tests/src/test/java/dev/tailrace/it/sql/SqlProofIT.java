package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static java.util.stream.Collectors.joining;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.MirrorProof;
import dev.tailrace.it.mirror.MirrorTarget;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.sink.sql.state.MirroredTable;
import java.util.List;
import java.util.stream.Stream;

/** The random rounds of {@link MirrorProof}, for both SQL mirrors at once. {@code -Dfaults} sets the number of kills. */
class SqlProofIT {
    private static final int FAULTS = Integer.getInteger("faults", 4);
    private static final String[] DURABLE = {"--innodb-flush-log-at-trx-commit=1", "--sync-binlog=1"};

    private record Target(SqlTarget sql, Runnable kill, Runnable start, boolean withPassingTables)
            implements MirrorTarget {
        @Override
        public boolean holdsEqualRows() {
            return true;
        }

        @Override
        public boolean holdsEverything() {
            return true;
        }

        /** With the tables through which swaps pass, a swap happens within the target. Without them it takes a copy. */
        @Override
        public String prepare(String database, List<MirroredTable> tables) {
            return Stream.concat(
                            tables.stream().map(MirroredTable::name),
                            withPassingTables ? Stream.of("aside", "spare") : Stream.of())
                    .map(table -> "\"?" + database + "." + table + "\"")
                    .collect(joining(", ", sql.sinkKeys() + ", include = [", "]"));
        }

        @Override
        public List<List<String>> rows(String database, MirroredTable table) {
            throw new UnsupportedOperationException("It compares whole tables itself.");
        }

        @Override
        public void assertMirrors(Database database, MirroredTable table) {
            sql.assertMirrors(database, table.name());
        }

        @Override
        public void crash() {
            sql.disconnect();
            kill.run();
            start.run();
        }
    }

    /** {@code -Dsource} and {@code -Dtarget} name other servers. */
    @OnServers(MARIADB)
    void bothMirrorsEqualTheSourceAfterRandomWritesDdlAndKills(ServerKind kind) {
        boolean oddSeed = Long.getLong("seed", 1) % 2 == 1;
        try (Server source = Servers.start(ServerKind.named(System.getProperty("source", kind.toString())), DURABLE);
                Server mysql = Servers.start(ServerKind.named(System.getProperty("target", kind.toString())), DURABLE);
                Postgres postgres = new Postgres()) {
            new MirrorProof(
                            source.newDatabase(),
                            new Target(SqlTarget.in(postgres), postgres::kill, postgres::start, oddSeed),
                            new Target(SqlTarget.in(mysql), mysql::kill, mysql::start, !oddSeed))
                    .runWithFaults(FAULTS);
        }
    }
}
