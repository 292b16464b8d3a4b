package dev.tailrace.launcher.gtid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tailrace.domain.position.GtidPosition;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts $A and $B stand for two UUIDs. */
class PasteTest {
    private static final String A = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final String B = "f1111111-71ca-11e1-9e33-c80aa9429562";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$A:1-5,$B:t:7",
                "\n\t $B:T:7,\n$A:1-5 \n\n",
                "$A:1-5\t\n",
                "$A:1-5\n,$B:t:7",
                "$A:1-5,\\n$B:t:7",
                "\"$A:1-5,\\\\n$B:t:7\"",
                "'$A:1-5,\n$B:t:7';",
                "\u201c$A:1-5,\u00a0$B:t:7\u201d",
                "| $A:1-5,\n$B:t:7 |",
                "@@gtid_executed\n$A:1-5,\\n$B:t:7\n",
                "mysql: [Warning] Using a password on the command line interface can be insecure.\ng\n$A:1-5,\\n$B:t:7\n",
                "gtid_executed\t$A:1-5,\\n$B:t:7\n",
                "binlog.000002\t157\t\t\t$A:1-5,\\n$B:t:7\n",
                "Executed_Gtid_Set: $A:1-5,\n$B:t:7",
                "GTID_SUBTRACT('$A:1-9,$B:t:7', '$A:6-9'): $A:1-5,\n$B:t:7",
                """
        mysql> SELECT
            -> @@global.gtid_executed;
        +------------------------+
        | @@global.gtid_executed |
        +------------------------+
        | $A:1-5,
        $B:t:7 |
        +------------------------+
        1 row in set (0.00 sec)

        mysql>
        """,
                """
        +---------------+----------+--------------+-------------------+
        | File          | Position | Binlog_Do_DB | Executed_Gtid_Set |
        +---------------+----------+--------------+-------------------+
        | binlog.000002 |      157 |              | $A:1-5,
        $B:t:7 |
        +---------------+----------+--------------+-------------------+
        """,
                """
        | Variable_name                    | Value |
        | gtid_executed                    | $A:1-5,
        $B:t:7 |
        | gtid_executed_compression_period | 0     |
        """,
                """
        *************************** 1. row ***************************
        Variable_name: gtid_executed
                Value: $A:1-5,
        $B:t:7
        """,
                """
        *************************** 1. row ***************************
                     File: binlog.000002
             Binlog_Do_DB:
        Executed_Gtid_Set: $A:1-5,
        $B:t:7
        1 row in set, 1 warning (0.00 sec)
        """
            })
    void eachLayoutGivesItsSetHoweverItWasSaved(String pasted) {
        String expected = A + ":1-5" + (pasted.contains("$B") ? "," + B + ":t:7" : "");

        assertThat(read(pasted)).hasToString(expected);
        assertThat(read("\uFEFF" + pasted.replace("\n", "\r\n"))).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " \n",
                "''",
                "@@gtid_executed\n\n",
                "gtid_executed\t\n",
                "@@gtid_executed: \n",
                "+---+\n| g |\n+---+\n|   |\n+---+\n",
                "File\tPosition\tExecuted_Gtid_Set\nbinlog.000001\t157\t\n",
                "Variable_name: gtid_executed\n        Value: \n"
            })
    void anEmptyValueIsTheEmptySet(String pasted) {
        assertThat(read(pasted).isEmpty()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Empty set (0.00 sec)",
                "mysql> SELECT @@gtid_executed;",
                "+------+\n| NULL |\n+------+",
                "gtid.txt",
                "gtid.txt\n\n",
                "@@gtid_executed",
                "hello\n\n",
                "ERROR 1045 (28000): Access denied",
                "$A:1-12\n34",
                "Executed_Gtid_Set: $A:1-5,\n",
                "$A:1-5\n$B:7",
                "$A:1-5,\nx$B:7",
                "x$A:1-5\n$B:7",
                "$A:1-5\t$B:7",
                "Executed_Gtid_Set: $A:1-12\n34\nAuto_Position: 1",
                "| File | Executed_Gtid_Set |\n| binlog.000001 | $A:1-12\n34 |",
                "File\tPosition\nbinlog.000001\t157\n",
                "Variable_name\tValue\ngtid_mode\tON\n"
            })
    void whatIsDamagedOrShowsNoSetIsRefusedRatherThanReadInPart(String pasted) {
        assertThatIllegalArgumentException().isThrownBy(() -> read(pasted));
    }

    @Test
    void aChoiceOfSetsIsLeftToTheUser() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("Retrieved_Gtid_Set: \n Executed_Gtid_Set: $A:1-5\n     Auto_Position: 1"))
                .withMessageContaining("(Retrieved_Gtid_Set, Executed_Gtid_Set)");
    }

    private static GtidPosition read(String pasted) {
        return GtidPosition.parse(
                Paste.gtidsIn(pasted.replace("$A", A.toUpperCase(Locale.ROOT)).replace("$B", B)));
    }
}
