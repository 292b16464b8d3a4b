package dev.tailrace.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The judge of the fault rounds must itself notice each thing that it is there to rule out. */
class ReplayTest {
    private static final List<String> SOUND = List.of(
            definition(1, "ledger", "changes"),
            definition(2, "items", "version"),
            change(3, "ledger", 0, true, null, "{'id':0,'changes':1}"),
            change(4, "items", 0, false, null, "{'id':7,'version':0}"),
            change(4, "items", 1, false, "{'id':7,'version':0}", null),
            change(4, "ledger", 0, true, "{'id':0,'changes':1}", "{'id':0,'changes':4}"),
            change(5, "ledger", 0, true, "{'id':0,'changes':4}", "{'id':0,'changes':5}"));

    @Test
    void repeatsAndATornLineAreCountedAndForgiven() {
        List<String> lines = new ArrayList<>(SOUND.subList(0, 5));
        lines.add(SOUND.get(5).substring(0, 30));
        lines.addAll(SOUND.subList(2, 7));

        assertThat(judge(lines)).isEqualTo(new Replay.Figures(5, 2, 3, 3, 1));
    }

    @Test
    void anyGapIsNoticedEvenOfChangesThatCancelOut() {
        for (int from = 0; from < SOUND.size(); from++) {
            for (int to = from + 1; to < SOUND.size(); to++) {
                List<String> lines = new ArrayList<>(SOUND);
                lines.subList(from, to).clear();

                assertThatThrownBy(() -> judge(lines), "without %d to %d", from, to)
                        .isInstanceOf(AssertionError.class);
            }
        }
    }

    @Test
    void aRepeatWithOtherContentOrAnotherIdentityIsNoticed() {
        assertNoticed(SOUND.get(3).replace("\"version\":0", "\"version\":1"), "A repeat differs");
        assertNoticed(SOUND.get(6).replace("0-1-5", "0-1-6"), "left this row as");
    }

    @Test
    void aTornLineThatMergedWithTheNextIsNoticed() {
        assertNoticed("{\"ty" + SOUND.get(6), "merged");
    }

    private static void assertNoticed(String lastLine, String message) {
        List<String> lines = new ArrayList<>(SOUND);
        lines.add(lastLine);
        assertThatThrownBy(() -> judge(lines)).hasMessageContaining(message);
    }

    private static Replay.Figures judge(List<String> lines) {
        Replay replay = new Replay("out");
        lines.forEach(replay::accept);
        return replay.figures();
    }

    private static String definition(int sequence, String table, String column) {
        return event(
                "DDL",
                sequence,
                table,
                0,
                true,
                "'statement':'','definition':{'columns':[{'name':'id'},{'name':'" + column + "'}]}");
    }

    private static String change(
            int sequence, String table, int index, boolean last, @Nullable String before, @Nullable String after) {
        String type = before == null ? "INSERT" : after == null ? "DELETE" : "UPDATE";
        return event(type, sequence, table, index, last, "'before':" + before + ",'after':" + after);
    }

    private static String event(String type, int sequence, String table, int index, boolean last, String fields) {
        return "{'type':'%s','table':'%s',%s,'gtid':'0-1-%d','index':%d,'last':%b}"
                .formatted(type, table, fields, sequence, index, last)
                .replace('\'', '"');
    }
}
