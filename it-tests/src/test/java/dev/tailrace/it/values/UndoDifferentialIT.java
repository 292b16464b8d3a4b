package dev.tailrace.it.values;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.StockClient;
import dev.tailrace.it.values.RandomColumns.RandomColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/**
 * Random tables are changed, and the stock client runs the undo and the replay. {@code -Dseed} and {@code -Dtables} give
 * other and longer rounds.
 */
class UndoDifferentialIT {
    private static final int TABLES = Integer.getInteger("tables", 4);
    private static final int ROWS = 6;
    private static final String[] ODD_CLIENT = {
        "--default-character-set=gbk",
        "--init-command=SET time_zone = '-03:30', sql_safe_updates = 1, sql_mode = 'ANSI,TRADITIONAL,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH'"
    };

    private final Random random = new Random(Long.getLong("seed", 1));

    @AutoClose
    final Tailrace tailrace = new Tailrace()
            .environment(
                    "JAVA_TOOL_OPTIONS",
                    "-Duser.timezone=Pacific/Chatham -Duser.language=tr -Dfile.encoding=ISO-8859-9");

    @OnEachVersion
    @InLongRound({ServerKind.MYSQL_5_7, ServerKind.MYSQL_8_0, ServerKind.MYSQL_9})
    void theUndoGivesTheBytesFromBeforeAndTheReplayThoseFromAfter(Database database) {
        Server server = database.server();
        database.execute("SET sql_mode = 'ALLOW_INVALID_DATES'", "SET time_zone = '+05:45'");
        RandomColumns types = new RandomColumns(random, database);
        List<List<RandomColumn>> tables = Stream.generate(() -> Stream.generate(types::next)
                        .limit(random.nextInt(5, 24))
                        .toList())
                .limit(TABLES)
                .toList();
        Path made = server.fileOf(() -> IntStream.range(0, TABLES).forEach(i -> create(database, i, tables.get(i))));
        List<String> before = Contents.of(database);
        Path changed =
                server.fileOf(() -> IntStream.range(0, TABLES).forEach(i -> change(database, "t" + i, tables.get(i))));
        List<String> after = Contents.of(database);
        assertThat(after).isNotEqualTo(before);

        Run undo = tailrace.configure(database)
                .finish("undo", "--start-position", changed.getFileName() + ":4", "--include", database.name() + ".*");
        StockClient.run(server, undo.awaitSuccess().stdout(), ODD_CLIENT).awaitSuccess();
        assertThat(Contents.of(database)).containsExactlyElementsOf(before);

        // The files have a gap between them, of one that is empty.
        List<String> read = new ArrayList<>(List.of("read", "--format", "sql"));
        List<Path> files = server.binlogFiles();
        files.subList(files.indexOf(made), files.indexOf(changed) + 1).forEach(file -> read.add(file.toString()));
        Run replay = tailrace.start(read.toArray(String[]::new));
        database.execute(IntStream.range(0, TABLES).mapToObj(i -> "t" + i).collect(joining(", ", "DROP TABLE ", "")));
        StockClient.run(server, replay.awaitSuccess().stdout(), ODD_CLIENT).awaitSuccess();
        assertThat(Contents.of(database)).containsExactlyElementsOf(after);
    }

    /** Every other table is keyless, and has each row twice. */
    private void create(Database database, int number, List<RandomColumn> columns) {
        boolean keyed = number % 2 == 0;
        database.execute(
                "CREATE TABLE t" + number + " (id INT " + (keyed ? "PRIMARY KEY, " : ", ")
                        + join(
                                columns.size(),
                                i -> "c" + i + " " + columns.get(i).type()) + ") CHARSET utf8mb4",
                insert("t" + number, columns, 0));
        if (!keyed) {
            database.execute("INSERT IGNORE INTO t" + number + " SELECT * FROM t" + number);
        }
    }

    private void change(Database database, String table, List<RandomColumn> columns) {
        database.execute(
                insert(table, columns, ROWS),
                "UPDATE IGNORE " + table + " SET " + join(columns.size(), i -> "c" + i + " = " + value(columns.get(i)))
                        + " WHERE id % 2 = 0",
                "UPDATE " + table + " SET id = id + 100 WHERE id % 5 = 0 LIMIT 3",
                "DELETE FROM " + table + " WHERE id % 3 <> 2");
    }

    private String insert(String table, List<RandomColumn> columns, int first) {
        return "INSERT IGNORE INTO " + table + " VALUES "
                + join(
                        ROWS,
                        row -> "(" + (first + row) + ", " + join(columns.size(), i -> value(columns.get(i))) + ")");
    }

    private String value(RandomColumn column) {
        return random.nextInt(8) == 0 ? "NULL" : column.literal().get();
    }

    private static String join(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(joining(", "));
    }
}
