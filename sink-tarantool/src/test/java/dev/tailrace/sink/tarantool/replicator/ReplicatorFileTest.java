package dev.tailrace.sink.tarantool.replicator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.tailrace.domain.error.ConfigurationException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicatorFileTest {
    private static final String FILE = """
            mysql:
                host: db1
                port: 3306
                user: no
                password: 007#"${x}
                connect_retry: 15 # seconds

            tarantool:
                host: cache:3302
                binlog_pos_space: 512
                binlog_pos_key: 0

            mappings:
                # Пользователи
                - database: shop
                  table: users
                  columns: [ id, on, 1e3 ]
                  space: 513
                  key_fields: [ 0 ]
                - database: shop
                  table: stats
                  columns: [ user_id, visits ]
                  space:
                  key_fields: [ 0 ]
                  update_call: app.touch

            spaces:
                513:
                    replace_null:
                        1: { str: "" }
                        3: { unsigned: 0 }
            """;

    @TempDir
    Path folder;

    @Test
    void everyValueCarriesOverAsItWasTyped() throws IOException {
        Config config =
                ConfigFactory.parseString(translate(FILE.getBytes(UTF_8))).resolve();

        assertThat(config).isEqualTo(ConfigFactory.parseString("""
                source { host = db1, port = 3306, user = "no", password = "007#\\"${x}", tls.mode = preferred }
                sinks.tarantool {
                  type = tarantool, host = cache, port = 3302, user = guest, password = ""
                  position-key = replicatord-512-0, time-zone = "+03:00", start = snapshot
                  mappings = [
                    { database = shop, table = users, columns = [id, "on", "1e3"], space = "513", key-fields = [0] }
                    { database = shop, table = stats, columns = [user_id, visits], key-fields = [0], update-call = app.touch }
                  ]
                  spaces.513.replace-null { 1.string = "", 3.integer = "0" }
                }"""));
    }

    @Test
    void aFileSavedOnWindowsGivesTheSameResult() throws IOException {
        String windows = "\uFEFF" + FILE.replace("\n", " \r\n");

        assertThat(translate(windows.getBytes(UTF_8)))
                .isEqualTo(translate(windows.getBytes(StandardCharsets.UTF_16LE)))
                .isEqualTo(translate(FILE.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            update_call: app.touch | simple_filter: {}       | :25: mappings[1].simple_filter cannot be carried over
            table: stats           | space: 1                | :23: mappings[1].space is given twice
            port: 3306             | port: x                 | :3: mysql.port must be a whole number
            host: cache:3302       | host: unix/:/run/t.sock | :9: tarantool.host must be host:port
            { unsigned: 0 }        | 0                       | :31: spaces.513.replace_null.3 must hold keys and values
            password: 007          | password: "007          | :5: This is not valid YAML
            mappings:              | Mappings:               | :1: mappings must be a list
            """)
    void aMistakeIsNamedWithItsLineAndWithoutThePassword(String right, String wrong, String message) {
        assertThatThrownBy(() -> translate(FILE.replace(right, wrong).getBytes(UTF_8)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("replicatord.yml" + message)
                .hasMessageNotContaining("007#");
    }

    private String translate(byte[] yaml) throws IOException {
        Path file = Files.write(folder.resolve("replicatord.yml"), yaml);
        return new ReplicatorFile(file).translate(ZoneOffset.ofHours(3), Optional::empty);
    }
}
