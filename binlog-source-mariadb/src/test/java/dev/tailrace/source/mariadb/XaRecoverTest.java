package dev.tailrace.source.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class XaRecoverTest {
    @Test
    void bothSpellingsOfXaRecoverGiveTheBytesThatTheLogHas() {
        assertThat(XaRecover.xid("'ab','c',7", 2, 1)).isEqualTo("6162,63");
        assertThat(XaRecover.xid("'ab'", 2, 0)).isEqualTo("6162,");
        assertThat(XaRecover.xid("X'ff27',X'00',7", 2, 1)).isEqualTo("ff27,00");
        assertThat(XaRecover.xid("X'ff'", 1, 0)).isEqualTo("ff,");
    }
}
