package dev.tailrace.launcher.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FromMaxwellTest {
    private static final String LEAST = "host=db1\r\nuser=maxwell\r\npassword=hunter2\r\n";

    @TempDir
    Path folder;

    @Test
    void aTypicalFileIsCarriedOverWithoutItsSecrets() throws IOException {
        Imported imported = load("""
                replication_host=db2
                replication_user=reader
                replication_password=hunter2
                producer=kafka
                kafka.bootstrap.servers=127.0.0.1:9092
                kafka.compression.type=snappy
                kafka.acks=1
                kafka.ssl.keystore.password=hunter2
                kafka_topic=cdc.%{database}.%{table}
                ddl_kafka_topic=cdc.ddl
                filter=exclude: *.*, include: shop.*, exclude: shop./^log_/
                exclude_columns=password, /card_(no|cvc)/
                output_ddl=true
                output_binlog_position=true
                output_nulls=false
                """, null);

        assertThat(imported.text()).doesNotContain("hunter2");
        assertThat(imported.sink().servers().members().get(0).address()).isEqualTo("db2:3306");
        assertThat(imported.values())
                .containsAllEntriesOf(Map.of(
                        "format",
                        "maxwell",
                        "topic",
                        "cdc.{database}.{table}",
                        "statement-topic",
                        "cdc.ddl",
                        "ddl",
                        true,
                        "positions",
                        true,
                        "include",
                        List.of("?shop.*"),
                        "exclude",
                        List.of("?shop.log_*")));
        assertThat(imported.rules()).containsExactly("{drop=[?password, ?card_no, ?card_cvc], table=*.*}");
        assertThat(imported.comments()).contains("Not carried over: - output_nulls", "kafka.acks");
        TableFilter tables = imported.sink().selection().apply(folder).tables();
        assertThat(tables.admits(new TableName("shop", "Log_in"))).isTrue();
        assertThat(tables.admits(new TableName("shop", "log_in"))).isFalse();
        assertThat(tables.admits(new TableName("Shop", "users"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            binlog.000007:3611 ! within binlog.000007:3611
            binlog.000007:3611:1700000000000 ! within binlog.000007:3611
            0-1-42 ! gtid 0-1-42
            3e11fa47-71ca-11e1-9e33-c80aa9429562:1-5 ! gtid 3e11fa47-71ca-11e1-9e33-c80aa9429562:1-5
            """)
    void thePositionGivesTheStart(String position, String start) throws IOException {
        assertThat(load("", position).sink().start()).isEqualTo(Start.parse(start));
    }

    @ParameterizedTest
    @CsvSource({"3611", "binlog.000007", "NULL", "''"})
    void whatIsNoPositionIsRefused(String position) {
        assertThatThrownBy(() -> load("", position)).hasMessageContaining("binlog_file:binlog_position");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            filter=exclude: shop.users.role=admin ! a column's value
            filter=exclude: shop./[0-9]+/ ! cannot be translated
            filter=exclude: shop./(?i)log/ ! cannot be translated
            filter=exclude: shop.*, include: shop.users ! an exclusion always wins
            filter=exclude shop.users ! At character 1
            filter=exclude: *.* ! leaves no table
            filters=exclude: shop.users ! This key is not known
            exclude_tables=users ! older form
            exclude_columns=/secret_.*/ ! names each column in full
            javascript=filter.js ! may filter or mask
            MAXWELL_JAVASCRIPT=filter.js ! This key is not known
            --encrypt=data ! This key is not known
            encrypt=data ! unencrypted
            producer=kinesis ! file, kafka, stdout
            """)
    void whatCouldLetMoreOutIsAnErrorUnderItsKey(String setting, String message) {
        assertThatThrownBy(() -> load(setting, null))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(setting.split("=", 2)[0] + ": ", message)
                .hasMessageNotContaining("hunter2");
    }

    private Imported load(String settings, @Nullable String position) throws IOException {
        Path file = Files.writeString(folder.resolve("config.properties"), LEAST + settings);
        return Imported.of(new FromMaxwell().translate(file, position), folder);
    }
}
