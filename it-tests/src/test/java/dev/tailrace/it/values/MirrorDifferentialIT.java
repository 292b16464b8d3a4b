package dev.tailrace.it.values;

import static dev.tailrace.it.server.ServerKind.MARIADB_10_5;
import static dev.tailrace.it.server.ServerKind.MARIADB_11_8;
import static dev.tailrace.it.server.ServerKind.MYSQL_5_7;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_0;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static dev.tailrace.it.server.ServerKind.MYSQL_9;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.values.RandomColumns.RandomColumn;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** Random values reach a {@code mysql} mirror on their own server. {@code -Dseed} and {@code -Dtables} give other rounds. */
class MirrorDifferentialIT {
    private static final int TABLES = Integer.getInteger("tables", 4);
    private static final int COLUMNS = 12;

    private final Random random = new Random(Long.getLong("seed", 1));

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    /** There are enough rows for a prepared statement, and some left over that go as literals. */
    @OnEachVersion
    @InLongRound({MARIADB_10_5, MARIADB_11_8, MYSQL_5_7, MYSQL_8_0, MYSQL_8_4, MYSQL_9})
    void parametersAndLiteralsStoreTheSourcesBytes(Database source) {
        try (SqlTarget target = SqlTarget.in(source.server())) {
            tailrace.configure(
                            source.server(),
                            "sinks.copy { " + target.sinkKeys() + ", include = [\"" + source.name() + ".*\"] }")
                    .catchUp();
            source.execute("SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00'");
            RandomColumns types = new RandomColumns(random, source);
            for (int i = 0; i < TABLES; i++) {
                fill(
                        source,
                        "t" + i,
                        Stream.generate(types::next).limit(COLUMNS).toList());
            }
            long executed = preparedExecutions(source);

            tailrace.catchUp();

            assertThat(Contents.of(target.sql())).containsExactlyElementsOf(Contents.of(source));
            assertThat(preparedExecutions(source)).isGreaterThan(executed);
        }
    }

    private void fill(Database source, String table, List<RandomColumn> columns) {
        source.execute(
                IntStream.range(0, COLUMNS)
                        .mapToObj(i -> "c" + i + " " + columns.get(i).type())
                        .collect(joining(", ", "CREATE TABLE " + table + " (", ") CHARSET utf8mb4")),
                Stream.generate(() -> rowOf(columns))
                        .limit(19)
                        .collect(joining(", ", "INSERT IGNORE INTO " + table + " VALUES ", "")),
                "INSERT IGNORE INTO %s SELECT a.* FROM %<s a, %<s b".formatted(table));
    }

    private String rowOf(List<RandomColumn> columns) {
        return columns.stream()
                .map(column ->
                        random.nextInt(8) == 0 ? "NULL" : column.literal().get())
                .collect(joining(", ", "(", ")"));
    }

    private static long preparedExecutions(Sql sql) {
        return Long.parseLong(
                sql.rows("SHOW GLOBAL STATUS LIKE 'Com_stmt_execute'").get(0).get("Value"));
    }
}
