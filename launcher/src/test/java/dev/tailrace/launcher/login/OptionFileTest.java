package dev.tailrace.launcher.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            password=plain|plain
            `  password  =  two words  `|two words
            password = cut # here|cut
            password = cut#here|cut
            password = "a#b;c" # comment|a#b;c
            password = ' it"s '|` it"s `
            password = "a\\"#b"|a"#b
            password = a\\sb\\\\c\\d\\|a b\\c\\d\\
            password = a=b;c|a=b;c
            password = "unclosed|"unclosed
            password =|``
            LOOSE_Password = größe|größe
            """)
    void aValueIsReadAsTheClientsReadIt(String line, String password) throws IOException {
        assertThat(settings("[client]\n" + line).login().password()).isEqualTo(password);
    }

    @Test
    void theLastValueInAClientGroupWinsHoweverTheFileWasSaved() throws IOException {
        ServerSettings server =
                settings("\uFEFF; mine\r\n[ Client ] # all\r\nuser=a\r\nport=1\r\n\r\nno-beep\r\n[mysql]\r\n"
                        + "user=b\r\n[mysqld]\r\nuser=mysql\r\nport=2\r\n[tailrace]\r\nssl_mode=VERIFY_CA\rhost=db1");

        assertThat(server.login().user()).isEqualTo("b");
        assertThat(server.address()).isEqualTo("db1:1");
        assertThat(server.tls().mode()).isEqualTo(TlsSettings.Mode.VERIFY_CA);
    }

    @Test
    void includedFilesAreReadInPlaceAndHaveTheirOwnGroups() throws IOException {
        Path more = Files.createDirectory(folder.resolve("more"));
        Files.writeString(more.resolve("1.cnf"), "[client]\nuser=first\nhost=db1");
        Files.writeString(more.resolve("2.cnf"), "[client]\nuser=second\n[mysqld]");
        Files.writeString(more.resolve("3.cnf.bak"), "[client]\nuser=old");

        ServerSettings server = settings("[client]\n!include gone.cnf\n!includedir " + more + "\nport=7");

        assertThat(server.login().user() + "@" + server.address()).isEqualTo("second@db1:7");
    }

    @Test
    void aPasswordWithoutAValueIsAskedFor() throws IOException {
        assertThat(settings("[client]\npassword=old\nuser=me\npassword").login().password())
                .isEqualTo("typed for me@localhost:3306");
    }

    @Test
    void aSocketIsPassedOverWhenThereIsAHostOrAPort() throws IOException {
        assertThat(settings("[client]\nsocket=/run/s\nport=7").address()).isEqualTo("localhost:7");
        assertThat(settings("[client]\nsocket=/run/s\nhost=db1").address()).isEqualTo("db1:3306");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            password=hunter2|line 1: expected the name of a group
            [client~password=hunter2|line 1: expected the name of a group
            [client]~port=hunter2|line 2: port must be a number
            [client]~ssl-mode=hunter2|line 2: ssl-mode must be verify-identity
            [client]~socket=/run/s~password=hunter2|line 2: socket names a Unix socket
            [client]~ssl-key=hunter2|only one of ssl-cert and ssl-key
            !include my.cnf|Does it include itself?
            """)
    void aFaultIsNamedWithoutItsValue(String lines, String message) {
        assertThatThrownBy(() -> settings(lines.replace('~', '\n')))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    private ServerSettings settings(String text) throws IOException {
        ClientOptions options = new ClientOptions();
        OptionFile.read(Files.writeString(folder.resolve("my.cnf"), text)).forEach(options::take);
        return options.toSettings(account -> "typed for " + account);
    }
}
