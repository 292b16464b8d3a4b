package dev.tailrace.it.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.feed.BinlogReader;
import dev.tailrace.it.feed.FeedClient;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.schema.sql.Sql;
import org.junit.jupiter.api.AutoClose;

/** Sessions that begin with bad settings. They come from init_connect, which spares the tests' own sessions. */
class SessionSettingsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachVersion
    void checkSnapshotStreamAndFeedWorkWhateverASessionBeginsWith(Database database) {
        ServerKind kind = database.server().kind();
        database.execute(
                "CREATE TABLE t (id CHAR(5) PRIMARY KEY, at TIMESTAMP NULL)"
                        + (kind.isMariaDb() ? " WITH SYSTEM VERSIONING" : ""),
                "INSERT INTO t VALUES ('', FROM_UNIXTIME(1)), ('a', FROM_UNIXTIME(2)), ('b', FROM_UNIXTIME(3))",
                "SET GLOBAL init_connect = " + Sql.literal(badSettings(kind)));
        try (BinlogReader reader = new BinlogReader(database.server(), "--ssl-mode=PREFERRED")) {
            FeedClient feed = reader.connect();
            tailrace.configure(database, "sinks.out.start = snapshot");
            tailrace.start("check", "-c", "tailrace.conf").awaitSuccess();
            Run run = tailrace.follow();
            run.awaitRows(3);

            database.execute("INSERT INTO t VALUES ('c', NULL)");

            assertThat(run.awaitRows(4).stream()
                            .map(row -> row.at("/after/id").asText() + " "
                                    + row.at("/after/at").asText()))
                    .containsExactly(
                            " 1970-01-01T00:00:01Z", "a 1970-01-01T00:00:02Z", "b 1970-01-01T00:00:03Z", "c null");
            assertThat(feed.awaitAllOf(database.server())).hasSize(1);
        } finally {
            database.execute("SET GLOBAL init_connect = ''");
        }
    }

    private static String badSettings(ServerKind kind) {
        return "START TRANSACTION; SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE;"
                + " SET NAMES latin1, autocommit = 0, completion_type = 'RELEASE', time_zone = '+05:00',"
                + " max_join_size = 1, sql_select_limit = 1, sql_buffer_result = 1, sql_quote_show_create = 0,"
                + " sql_safe_updates = 1, wait_timeout = 1, lock_wait_timeout = 1, sort_buffer_size = 32768,"
                + " max_sort_length = 64, group_concat_max_len = 4, "
                + (kind.isMariaDb()
                        ? "sql_mode = 'ORACLE,EMPTY_STRING_IS_NULL,PAD_CHAR_TO_FULL_LENGTH', max_statement_time = 0.05,"
                                + " system_versioning_asof = '2001-01-01', idle_transaction_timeout = 1,"
                                + " tmp_disk_table_size = 1024, lc_messages = 'de_DE'"
                        : "sql_mode = 'ANSI,TRADITIONAL,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH', max_execution_time = 1");
    }
}
