package dev.tailrace.launcher.proxysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslationTest {
    @Test
    void withoutFurtherFlagsTlsIsVerifiedAndEachUpdateIsSentAtOnce() {
        Config config = translate("");
        ServerSettings server = server(config);

        assertThat(server.address()).isEqualTo("db:3306");
        assertThat(server.login().password()).isEmpty();
        assertThat(server.tls()).isEqualTo(TlsSettings.of(TlsSettings.Mode.VERIFY_IDENTITY));
        assertThat(server.heartbeat()).hasSeconds(5);
        assertThat(server.readTimeout()).hasSeconds(60);
        assertThat(config.getConfig("sinks.proxysql").root().unwrapped())
                .isEqualTo(Map.of("type", "proxysql", "listen", "6020", "interval", "0 ms", "ranges", false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -P3307                                           | source.port                     | 3307
            -P 1 -fP 3307 --                                 | source.port                     | 3307
            -fp-f                                            | source.password                 | -f
            -p --help                                        | source.password                 | --help
            -p${HOME}                                        | source.password                 | ${HOME}
            -t 100                                           | sinks.proxysql.ranges           | true
            -t 100 -b 0                                      | sinks.proxysql.ranges           | false
            -t 100 -b 7                                      | sinks.proxysql.ranges           | true
            -B 4096                                          | sinks.proxysql.max-unsent-bytes | 4096
            --ssl-mode=DISABLED                              | source.tls.mode                 | DISABLED
            --ssl-mode preferred                             | source.tls.mode                 | PREFERRED_VERIFIED
            --ssl-mode=Preferred --ssl-verify-server-cert=0  | source.tls.mode                 | PREFERRED
            --ssl-verify FALSE                               | source.tls.mode                 | REQUIRED
            --ssl-capath=.                                   | source.tls.ca-folder            | .
            --ssl-cipher=A:B                                 | source.tls.ciphers              | [A, B]
            --tls-version=TLSv1.2,TLSv1.3                    | source.tls.versions             | [TLSv1.2, TLSv1.3]
            --heartbeat-period=20                            | source.heartbeat                | 20 s
            --read-timeout=2147483                           | source.read-timeout             | 1728000 s
            """)
    void everyGetoptSpellingBecomesAKeyThatTheConfigurationAccepts(String flags, String key, String value) {
        Config config = translate(flags);

        assertThat(config.getAnyRef(key)).hasToString(value);
        assertThat(server(config).host()).isEqualTo("db");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -x                                 | -x is not an option
            --password=secret                  | --password is not an option
            -p top secret                      | Argument 7 belongs to no option
            -P                                 | -P needs a value
            -P 65536                           | -P must be a whole number from 1 to 65535
            -t fast                            | -t must be a whole number
            -B -1                              | -B must be a whole number
            --ssl-c x                          | could be any of
            --help=1                           | --help takes no value
            --ssl-mode=maybe                   | --ssl-mode must be
            --ssl-verify-server-cert=2         | must be 0, 1, true or false
            --ssl-mode=DISABLED --ssl-cipher=A | --ssl-cipher has no use with --ssl-mode=DISABLED
            --ssl-ca=missing.pem               | --ssl-ca names missing.pem, which cannot be read
            --heartbeat-period=0               | --heartbeat-period must be a whole number from 1
            --heartbeat-period=1.5             | --heartbeat-period must be a whole number from 1
            --heartbeat-period=21              | at least three times --heartbeat-period, so 63 or more
            --read-timeout=2147484             | --read-timeout must be a whole number from 1 to 2147483
            """)
    void aMistakeIsNamedWithoutRepeatingASecret(String flags, String message) {
        assertThatThrownBy(() -> translate(flags))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    private static Config translate(String flags) {
        return Translation.of(Flags.parse(List.of(("-h db -u feed " + flags).split(" "))));
    }

    private static ServerSettings server(Config config) {
        return ((SinkConfiguration.Gtids)
                        Configuration.from(config, Path.of(".")).sinks().get(0))
                .server();
    }
}
