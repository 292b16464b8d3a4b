package dev.tailrace.launcher.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TarantoolBlockTest {
    private static final String FILE = """
            source.user = cdc
            sink-defaults."include" = ["other.*"]
            sinks.t { type = tarantool
              mappings = [
                { database = shop, table = users, space = users, columns = [id, name] }
                { database = shop, table = stats, columns = [id, visits] }
              ]
            }
            """;

    @Test
    void theMappingsAreTheTableFilter() {
        TableFilter tables = ((SinkConfiguration.Changes) load(FILE).sink("t"))
                .selection()
                .apply(Path.of(""))
                .tables();

        assertThat(tables.admits(new TableName("shop", "Stats"))).isTrue();
        assertThat(tables.admits(new TableName("shop", "orders"))).isFalse();
        assertThat(tables.admitsAnyIn("other")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tarantool      | tarantool, exclude = "a.b"                         | 3: sinks.t.exclude does not apply
            tarantool      | tarantool, host = "h:3301"                         | 3: sinks.t.host must be a name or address alone
            tarantool      | tarantool, password = p                            | sinks.t.user is required with a password
            tarantool      | tarantool, spaces.users.replace-null.1.integer = x | replace-null.1.integer must be a number
            space = users, | ''                                                 | 5: sinks.t.mappings[0].space is required
            stats          | users                                              | 6: sinks.t.mappings[1].table is mapped already
            visits]        | ID]                                                | 6: sinks.t.mappings[1].columns has ID twice
            visits]        | visits], key-fields = [0, 0]                       | key-fields must give a different field
            visits]        | visits], key_fields = [0]                          | key_fields is not a known key
            """)
    void aMistakeIsNamedBeforeAnythingConnects(String right, String wrong, String message) {
        assertThatThrownBy(() -> load(FILE.replace(right, wrong)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message);
    }

    private static Configuration load(String hocon) {
        return Configuration.from(ConfigFactory.parseString(hocon), Path.of(""));
    }
}
