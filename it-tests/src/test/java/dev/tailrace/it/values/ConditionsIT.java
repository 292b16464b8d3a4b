package dev.tailrace.it.values;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.ChangeFollower;
import dev.tailrace.engine.ChangeSelector;
import dev.tailrace.engine.condition.Condition;
import dev.tailrace.engine.condition.RowTest;
import dev.tailrace.engine.condition.Truth;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.values.RandomConditions.Sample;
import dev.tailrace.it.values.RandomConditions.Spellings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;

/**
 * Holds conditions to the server's own WHERE, on rows from the binlog and from a snapshot.
 *
 * <p>Where a NULL, a column or a bit literal stands in IN or BETWEEN, the server gets the single comparisons instead,
 * because it may otherwise convert all the operands and round large numbers. MySQL is not asked about dates before
 * 1970, which it puts before the zero timestamp.
 */
@Timeout(600)
class ConditionsIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int CONDITIONS = Integer.getInteger("conditions", 500);
    private static final int ROWS = 40;

    @OnEachFlavour
    void aConditionSelectsTheRowsThatTheServerSelects(Database database) {
        boolean mariaDb = database.server().kind().isMariaDb();
        RandomConditions random = new RandomConditions(SEED, mariaDb);
        create(database, random.samples(), mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin");
        List<Row> logged;
        try (ChangeFollower follower = follower(database).open()) {
            database.execute(
                    IntStream.range(0, ROWS).mapToObj(random::row).collect(joining(", ", "INSERT INTO t VALUES ", "")));
            logged = rows(follower.stream());
        }
        List<Row> copied = rows(follower(database).start(new Start.Snapshot()).open().stream());

        List<String> differences = new ArrayList<>();
        for (int i = 0; i < CONDITIONS; i++) {
            Spellings condition = random.condition(i % 4);
            String expected = serversAnswers(database, condition.servers());
            Condition parsed = Condition.parse(condition.ours());
            String actual = answers(parsed, logged);
            assertThat(answers(parsed, copied)).as(condition.ours()).isEqualTo(actual);
            if (!actual.equals(expected)) {
                differences.add("\n" + parsed + "\nserver " + expected + "\nours   " + actual);
            }
        }
        differences.sort(Comparator.comparing(String::length));
        assertThat(differences).as("seed %d", SEED).isEmpty();
    }

    /** The view compares text by code point and without padding, and leaves the other columns as they are. */
    private static void create(Database database, List<Sample> samples, String collation) {
        database.execute(
                "SET NAMES utf8mb4, sql_mode = '', time_zone = '+00:00'",
                samples.stream()
                        .map(sample -> sample.name() + " " + sample.type() + " NULL")
                        .collect(joining(", ", "CREATE TABLE t (id INT PRIMARY KEY, ", ")")),
                samples.stream()
                        .map(sample -> sample.isText()
                                ? "CONVERT(%1$s USING utf8mb4) COLLATE %2$s AS %1$s".formatted(sample.name(), collation)
                                : sample.name())
                        .collect(joining(", ", "CREATE VIEW exact AS SELECT id, ", " FROM t")));
    }

    /** A letter for each row: T, F or N. */
    private static String serversAnswers(Database database, String condition) {
        char[] answers = new char[ROWS];
        Arrays.fill(answers, 'N');
        for (Map<String, String> row : database.rows("SELECT id, 'T' answer FROM exact WHERE " + condition
                + " UNION ALL SELECT id, 'F' FROM exact WHERE NOT (" + condition + ")")) {
            answers[Integer.parseInt(row.get("id"))] = row.get("answer").charAt(0);
        }
        return new String(answers);
    }

    private static String answers(Condition condition, List<Row> rows) {
        RowTest test = condition.bind(name -> rows.get(0).table().column(name).orElseThrow());
        return rows.stream()
                .map(test::test)
                .map(Truth::name)
                .map(name -> name.substring(0, 1))
                .collect(joining());
    }

    private static List<Row> rows(Stream<ChangeEvent> events) {
        try (events) {
            return events.limit(ROWS).map(event -> ((RowChange) event).after()).toList();
        }
    }

    private static ChangeFollower.Builder follower(Database database) {
        return ChangeFollower.of(
                        Ports.HOST,
                        database.server().port(),
                        new Login(Server.USER, Server.PASSWORD),
                        TlsSettings.of(TlsSettings.Mode.REQUIRED))
                .select(ChangeSelector.tables(database.name() + ".t"));
    }
}
