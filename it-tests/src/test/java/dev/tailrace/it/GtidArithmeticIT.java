package dev.tailrace.it;

import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** The server's own functions and events are the oracle for the domain's GTID sets. */
class GtidArithmeticIT {
    private static final List<String> UUIDS = List.of(
            "00000000-0000-0000-0000-000000000001",
            "00000000-0000-0000-F000-000000000001",
            "7fffffff-71ca-11e1-9e33-c80aa9429562",
            "80000000-71CA-11E1-9E33-C80AA9429562");
    private static final List<String> TAGS = List.of("a", "A1", "a_", "_b", "z".repeat(32));

    private static final int FIRST_EVENT = 4;
    private static final int EVENT_LENGTH_AT = 9;
    private static final int HEADER = 19;
    private static final int CHECKSUM = 4;

    @OnServers(MYSQL_8_4)
    void arithmeticAndItsTextAgreeWithTheServer(Database database) {
        Random random = new Random(1);
        for (int round = 0; round < Integer.getInteger("gtid.rounds", 300); round++) {
            String b = randomSet(random);
            String a = randomSet(random) + (round % 3 == 0 ? "," + b : "");
            MySqlGtidSet left = MySqlGtidSet.parse(a);
            MySqlGtidSet right = MySqlGtidSet.parse(b);

            Collection<String> answers =
                    database.rows("""
                    SELECT GTID_SUBTRACT('%1$s,%2$s', '') AS united, GTID_SUBTRACT('%1$s', '%2$s') AS subtracted,
                           GTID_SUBTRACT('%1$s', GTID_SUBTRACT('%1$s', '%2$s')) AS shared, GTID_SUBSET('%2$s', '%1$s') AS contained
                    """.formatted(a, b)).get(0).values();

            assertThat(answers)
                    .as("%s and %s", a, b)
                    .map(answer -> answer.replace("\n", ""))
                    .containsExactly(
                            left.union(right).toString(),
                            left.subtract(right).toString(),
                            left.intersect(right).toString(),
                            left.containsAll(right) ? "1" : "0");
        }
    }

    /** On a server of its own, because one that has logged a tag writes the tagged format ever after. */
    @OnServers(MYSQL_8_4)
    void theBinaryFormIsThatOfThePreviousGtidsEvent(ServerKind kind) throws IOException {
        try (Server server = Servers.start(kind)) {
            assertPreviousGtidsMatch(server);
            commit(
                    server,
                    UUIDS.get(3) + ":1",
                    UUIDS.get(3) + ":2",
                    UUIDS.get(3) + ":9",
                    UUIDS.get(2) + ":" + MySqlGtid.MAX_NUMBER);
            assertPreviousGtidsMatch(server);
            commit(server, UUIDS.get(3) + ":" + TAGS.get(4) + ":4", UUIDS.get(3) + ":Blue:1", UUIDS.get(0) + ":red:3");
            assertPreviousGtidsMatch(server);
        }
    }

    private static void commit(Server server, String... gtids) {
        for (String gtid : gtids) {
            server.execute("SET gtid_next = '" + gtid + "'", "BEGIN", "COMMIT");
        }
    }

    private static void assertPreviousGtidsMatch(Server server) throws IOException {
        server.execute("FLUSH BINARY LOGS");
        List<Path> files = server.binlogFiles();
        ByteBuffer log =
                ByteBuffer.wrap(Files.readAllBytes(files.get(files.size() - 1))).order(ByteOrder.LITTLE_ENDIAN);
        int secondEvent = FIRST_EVENT + log.getInt(FIRST_EVENT + EVENT_LENGTH_AT);
        int body = secondEvent + HEADER;
        int length = log.getInt(secondEvent + EVENT_LENGTH_AT) - HEADER - CHECKSUM;

        MySqlGtidSet previous = MySqlGtidSet.fromBinary(log.array(), body, length);

        assertThat(previous).hasToString(server.executedGtids().replace("\n", ""));
        assertThat(previous.toBinary()).isEqualTo(Arrays.copyOfRange(log.array(), body, body + length));
    }

    /** In no order, with repeats and overlaps, and now and then at the top of the range. */
    private static String randomSet(Random random) {
        StringJoiner set = new StringJoiner(", ");
        for (int entries = random.nextInt(6); entries > 0; entries--) {
            StringBuilder entry = new StringBuilder(UUIDS.get(random.nextInt(UUIDS.size())));
            for (int intervals = 1 + random.nextInt(6); intervals > 0; intervals--) {
                if (random.nextInt(5) == 0) {
                    entry.append(':').append(TAGS.get(random.nextInt(TAGS.size())));
                }
                long last = random.nextInt(10) == 0 ? MySqlGtid.MAX_NUMBER - random.nextInt(4) : 5 + random.nextInt(30);
                entry.append(':').append(last - random.nextInt(5)).append('-').append(last);
            }
            set.add(entry);
        }
        return set.toString();
    }
}
