package dev.tailrace.engine.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableMetersTest {
    private static final TableMeters.TableLag LAG = new TableMeters.TableLag(5, 0);
    private static final Transaction TRANSACTION = new Transaction(null, new FilePosition("binlog.000001", 4), 1, 0);

    final TableMeters meters = new TableMeters(new ScriptedHeads());

    @Test
    void onlyATableWhoseEventsWaitLagsAndItComesFirst() {
        deliver(List.of(truncate("busy"), truncate("busy"), truncate("quiet"), truncate("held")));
        meters.handedOver(List.of(truncate("held")));

        assertThat(meters.mostInteresting(2, LAG))
                .extracting(status -> status.table().table(), TableStatus::changes, TableStatus::lagSeconds)
                .containsExactly(tuple("held", 1L, 5.0), tuple("busy", 2L, 0.0));
    }

    @Test
    void noMoreTablesThanTheLimitAreEverExported() {
        deliver(List.of(truncate("a"), truncate("b")));
        assertThat(meters.exported(2, LAG)).hasSize(2);

        deliver(IntStream.range(0, 50_000).mapToObj(n -> truncate("t" + n)).toList());
        deliver(List.of(statement("a", SchemaChange.Kind.DROP_TABLE, null)));

        assertThat(meters.exported(2, LAG))
                .extracting(status -> status.table().table())
                .containsExactly("b");
        assertThat(meters.count(CopyState.Phase.FOLLOWING)).isEqualTo(50_001);
    }

    private void deliver(List<ChangeEvent> events) {
        meters.handedOver(events);
        meters.acknowledged(events, List.of());
    }

    private static ChangeEvent truncate(String table) {
        return statement(table, SchemaChange.Kind.TRUNCATE_TABLE, new TableName("shop", table));
    }

    private static ChangeEvent statement(String table, SchemaChange.Kind kind, TableName after) {
        SchemaChange change =
                new SchemaChange(kind, new TableName("shop", table), after, null, null, Map.of(), Set.of());
        return new StatementChange(
                ChangeType.DDL, "shop", table, "", null, StatementContext.NONE, TRANSACTION, 0, 0, true, change);
    }
}
