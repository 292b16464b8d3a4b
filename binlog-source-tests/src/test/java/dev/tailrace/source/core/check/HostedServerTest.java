package dev.tailrace.source.core.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.fake.FakeServer;
import dev.tailrace.fake.Recording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fake server has no socket, so no host name here is ever looked up. */
class HostedServerTest {
    private final FakeServer server = new FakeServer(Recording.MYSQL_8_4, "insert");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db                          | version=8.4.2          | 0      | OK      | does not expire
            db.aivencloud.com.example   | version=8.4.2          | 0      | OK      | does not expire
            db                          | version=8.0.42-azure   | 0      | WARNING | [server parameter] binlog_expire_logs_seconds=604800
            db                          | aad_auth_only=OFF      | 0      | WARNING | Azure may delete
            A.MySQL.database.azure.com  | version=5.7.44-log     | 0      | WARNING | Azure may delete
            db                          | aad_auth_only=OFF      | 172800 | OK      | 2 days
            db                          | version=8.0.31-google  | 86400  | NOTE    | 1 day.
            db                          | version=8.0.31-google  | 600    | WARNING | [database flag] binlog_expire_logs_seconds=604800
            db                          | rds_release_date=2024  | 259200 | WARNING | local log retention
            a.aivencloud.com            | version=8.4.2          | 259200 | WARNING | binlog_retention_period=86400
            a.db.ondigitalocean.com     | version=8.4.2          | 259200 | WARNING | binlog_retention_period=86400
            a.vultrdb.com               | version=8.4.2          | 259200 | WARNING | within minutes
            """)
    void retentionIsWhatTheProviderMakesOfIt(
            String host, String sign, String seconds, Finding.Verdict verdict, String words) {
        server.set("binlog_expire_logs_seconds", seconds);

        Finding retention = new Retention(check(host, sign)).finding();

        assertThat(retention.verdict()).isEqualTo(verdict);
        assertThat(retention.toString()).contains(words).doesNotContain("SET ", Fix.OPTION_FILE);
    }

    @Test
    void settingsAreSpeltAsTheProviderTakesThem() {
        server.set("gtid_mode", "OFF_PERMISSIVE");
        var rds = check("db", "basedir=/rdsdbbin/mysql-8.4.2.R1/").administration;

        assertThat(rds.toEnableGtids())
                .allMatch(fix -> fix.place().equals("parameter group"))
                .extracting(Fix::text)
                .containsExactly("enforce_gtid_consistency=ON", "gtid-mode=ON_PERMISSIVE", "gtid-mode=ON");
        assertThat(rds.change(rds.originalSqlVariable(), "ON"))
                .extracting(Fix::text)
                .containsExactly("binlog_rows_query_log_events=1");
        assertThat(rds.toStartReplication()).containsExactly(Fix.sql("CALL mysql.rds_start_replication"));
        server.set("basedir", "/usr/");
        assertThat(check("db", "version=8.0.31-google").administration.change("binlog_row_image", "FULL"))
                .containsExactly(new Fix("database flag", "binlog_row_image=full"));
    }

    @ParameterizedTest
    @CsvSource({
        "basedir=/rdsdbbin/mysql/, automated backups",
        "aurora_version=3.08.0, reboot the writer",
        "version=8.0.31-google, point-in-time recovery"
    })
    void aMissingBinlogIsTurnedOnInTheProvidersWay(String sign, String remedy) {
        server.set("log_bin", "OFF");

        assertThat(check("db", sign).essentials())
                .filteredOn(Finding::failed)
                .singleElement()
                .asString()
                .contains(remedy)
                .doesNotContain(Fix.OPTION_FILE);
    }

    @Test
    void filtersAndUnloggedUpdatesAreNotMendedInAnOptionFile() {
        var rds = check("db", "basedir=/rdsdbbin/mysql/").administration;

        assertThat(rds.unloggedReplica("log_replica_updates", false).fixes())
                .containsExactly(new Fix("parameter group", "log_replica_updates=1"));
        for (String option : List.of("Binlog_Do_DB", "Binlog_Ignore_DB")) {
            LogFilters filters =
                    new LogFilters(Map.of(option, option.contains("Do") ? "crm" : "shop"), rds.hostedService());
            assertThat(filters.forTables(new AllOf("shop")))
                    .singleElement()
                    .asString()
                    .contains("Clear " + option.toLowerCase(Locale.ROOT) + " in a DB parameter group")
                    .doesNotContain(Fix.OPTION_FILE, "option file");
        }
    }

    @Test
    void anAuroraReaderIsWaitedOutEvenIfItClaimsABinlog() {
        server.set("innodb_read_only", "ON");

        assertThatThrownBy(check("db", "aurora_version=3.08.0")::essentials).isInstanceOf(TransientException.class);
    }

    private record AllOf(String database) implements TableFilter {
        @Override
        public boolean admits(TableName table) {
            return admitsAnyIn(table.database());
        }

        @Override
        public boolean admitsAnyIn(String name) {
            return name.equals(database);
        }

        @Override
        public List<WantedTables> wanted() {
            return List.of(new WantedTables(database + ".*", database, null, this, List.of()));
        }
    }

    /** @param sign a variable, as {@code name=value} */
    private ServerCheck check(String host, String sign) {
        server.set(sign.substring(0, sign.indexOf('=')), sign.substring(sign.indexOf('=') + 1));
        ServerSettings usual = FakeServer.SETTINGS;
        return new ServerCheck(server.access().connect(ServerSettings.of(host, 3306, usual.login(), usual.tls())));
    }
}
