package dev.tailrace.launcher.print;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ValueTextTest {
    @Test
    void whatCouldSteerATerminalOrEndTheValueIsEscaped() {
        assertThat(text("Zoë 😀 it's \\n \n\u007f\u009b\u00ad\u202e").shown(0))
                .isEqualTo("'Zoë 😀 it\\'s \\\\n \\n\\u{7f}\\u{9b}\\u{ad}\\u{202e}'");
    }

    @Test
    void longValuesAreCutAroundTheirFirstDifferenceAndBetweenCharacters() {
        ValueText.Spelled before = text("😀".repeat(300) + "-old");
        ValueText.Spelled after = text("😀".repeat(300) + "-new");

        assertThat(after.shown(before.mismatch(after))).isEqualTo("'…" + "😀".repeat(10) + "-new'");
        assertThat(after.shown(0)).isEqualTo("'" + "😀".repeat(100) + "…'");
    }

    private static ValueText.Spelled text(String body) {
        return new ValueText.Spelled("'", body, "'");
    }
}
