package dev.tailrace.format.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.OnNewerRecordings;
import dev.tailrace.fake.RecordedEvent;
import dev.tailrace.fake.Recording;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.flavour.LogFlavour;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GroupSplitterTest {
    private static final String KEPT = "X'6b657074',X''";
    private static final String DROPPED = "X'64726f70706564',X''";

    private final List<Transaction> begun = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private final List<GtidPosition> earlierGtids = new ArrayList<>();
    private Recording recording;
    private GroupSplitter splitter;

    @OnEachRecording
    void afterEachStepItIsBetweenGroupsAndHasSeenTheServersGtids(Recording recorded) {
        start(recorded);
        for (Recording.Step step : recorded.steps()) {
            split(recorded.events(step.name()));

            GtidPosition seen = recorded.parseGtids("");
            for (Transaction transaction : begun) {
                seen = transaction.gtid() == null ? seen : seen.with(transaction.gtid());
            }
            assertThat(seen).as(step.name()).isEqualTo(recorded.parseGtids(step.gtids()));
            assertThat(splitter.betweenGroups()).as(step.name()).isTrue();
        }
    }

    @OnEachRecording
    void aTransactionOverTwoTablesIsOneGroupThatBeginsAtItsFirstEvent(Recording recorded) {
        start(recorded);

        assertThat(callsFor("two tables")).containsExactly("begin", "rows", "rows", "rows", "end");
        assertThat(begun.get(0).position()).isEqualTo(recorded.after("insert").end());
    }

    @OnEachRecording
    void ddlEndsItsOwnGroupUnlessRowsFollowIt(Recording recorded) {
        start(recorded);

        assertThat(callsFor("stock altered")).containsExactly("begin", "statement", "end");
        assertThat(String.join(" ", callsFor("create from select")))
                .isEqualTo(
                        recorded == Recording.MYSQL_5_7
                                ? "begin statement end begin rows end"
                                : "begin statement rows end");
    }

    @ParameterizedTest
    @EnumSource(names = "MARIADB.*", mode = EnumSource.Mode.MATCH_ALL)
    void aSavepointAndItsRollbackStayInTheirGroup(Recording recorded) {
        start(recorded);

        assertThat(callsFor("savepoint"))
                .startsWith("begin", "rows", "end")
                .containsSequence("begin", "rows", "statement", "rows", "statement", "rows", "end");
    }

    @OnEachRecording
    void aPrepareAndItsVerdictAreTwoGroupsUnderOneName(Recording recorded) {
        start(recorded);

        assertThat(callsFor("xa prepare")).containsExactly("begin", "rows", "prepare " + KEPT);
        assertThat(callsFor("xa commit")).containsExactly("begin", "commit " + KEPT);
        assertThat(callsFor("xa rollback")).containsExactly("begin", "roll back " + DROPPED);
        assertThat(callsFor("xa in one phase")).containsExactly("begin", "rows", "end");
    }

    @OnNewerRecordings
    void compressedEventsAreUnpacked(Recording recorded) {
        start(recorded);

        assertThat(recorded.events("compressed")).noneMatch(event -> EventType.holdsRows(event.type()));
        assertThat(callsFor("compressed")).containsExactly("begin", "rows", "end", "begin", "statement", "end");
    }

    @Test
    void anEmptyTransactionIsAGroup() {
        start(Recording.MYSQL_8_4);

        assertThat(callsFor("empty")).containsExactly("begin", "end");
    }

    @OnNewerRecordings
    void theHeadOfAFileGivesTheGtidsBeforeIt(Recording recorded) {
        start(recorded);

        assertThat(callsFor("second rotation")).isEmpty();
        assertThat(earlierGtids)
                .containsExactly(
                        recorded.parseGtids(recorded.after("second rotation").gtids()));
    }

    @OnEachRecording
    void theMiddleOfATransactionIsRefused(Recording recorded) {
        start(recorded);
        List<RecordedEvent> fromTableMap = recorded.events("insert").stream()
                .dropWhile(event -> event.type() != EventType.TABLE_MAP)
                .toList();

        assertThatThrownBy(() -> split(fromTableMap))
                .isInstanceOf(DecodeException.class)
                .hasMessageContainingAll(
                        "beginning was not read", fromTableMap.get(0).start().toString());
    }

    @OnEachRecording
    void aGroupWithoutItsCommitIsDamageWithinAFile(Recording recorded) {
        start(recorded);
        splitWithoutCommit("insert");

        assertThatThrownBy(() -> callsFor("two tables")).hasMessageContaining("before the last one has ended");
    }

    @OnEachRecording
    void aGroupWithoutItsCommitIsACrashAtTheEndOfAFile(Recording recorded) {
        start(recorded);
        splitWithoutCommit("insert");
        assertThat(splitter.hasUnfinishedChanges()).isTrue();

        assertThat(callsFor("third rotation")).isEmpty();
        assertThat(callsFor("stock filled")).containsExactly("begin", "rows", "end");
    }

    private void splitWithoutCommit(String step) {
        split(recording.events(step).stream()
                .filter(event -> event.type() != EventType.XID)
                .toList());
    }

    private List<String> callsFor(String step) {
        calls.clear();
        split(recording.events(step));
        return calls;
    }

    private void split(List<RecordedEvent> events) {
        events.forEach(event -> splitter.accept(
                recording.verified(event), event.start().file(), event.start().offset()));
    }

    private void start(Recording recorded) {
        recording = recorded;
        splitter = new GroupSplitter(LogFlavour.of(recorded.version()).events(), new Listener());
    }

    private final class Listener implements GroupListener {
        @Override
        public void onBegin(Transaction transaction) {
            begun.add(transaction);
            calls.add("begin");
        }

        @Override
        public void onEvent(Event event) {
            if (EventType.holdsRows(event.type())) {
                calls.add("rows");
            } else if (event.type() == EventType.QUERY) {
                calls.add("statement");
            }
        }

        @Override
        public void onEnd() {
            calls.add("end");
        }

        @Override
        public void onPrepare(Xid xid) {
            calls.add("prepare " + xid);
        }

        @Override
        public void onVerdict(Xid xid, boolean committed) {
            calls.add((committed ? "commit " : "roll back ") + xid);
        }

        @Override
        public void onEarlierGtids(GtidPosition gtids) {
            earlierGtids.add(gtids);
        }
    }
}
