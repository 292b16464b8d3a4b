package dev.tailrace.format.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import java.util.HexFormat;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SessionStatusTest {
    private static final String COLLATIONS = "04" + "2d00" + "2d00" + "0800";

    @Test
    void variable128IsAFlagOnPerconaXtraDbClusterAndATimeOnMariaDb() {
        SessionStatus percona = parse(COLLATIONS + "0d070000" + "8001");
        SessionStatus mariaDb = parse(COLLATIONS + "80090000", Trait.MICROSECONDS_IN_STATUS_128);

        assertThat(percona.serverCollation()).isEqualTo(8);
        assertThat(percona.startMicros()).isEqualTo(7);
        assertThat(mariaDb.startMicros()).isEqualTo(9);
    }

    private static SessionStatus parse(String hex, Trait... traits) {
        return SessionStatus.parse(
                new ByteReader(HexFormat.of().parseHex(hex)),
                new Dialect(ServerVersion.parse("8.0.36"), Set.of(traits)));
    }
}
