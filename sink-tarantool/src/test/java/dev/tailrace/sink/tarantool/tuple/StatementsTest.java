package dev.tailrace.sink.tarantool.tuple;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DROP_TABLE   | EMPTIED               | a | true  | true
            ALTER_TABLE  |                       | a | false | false
            ALTER_TABLE  |                       | b | false | true
            ALTER_TABLE  | COLUMN_FILLED         | a | false | true
            ALTER_TABLE  | ROWS_ADDED_OR_REMOVED | a | false | true
            RENAME_TABLE |                       | a | false | true
            """)
    void onlyDdlThatSurelyDiscardsRowsEmptiesASpace(
            SchemaChange.Kind kind, RowEffect effect, String oldName, boolean discards, boolean changes) {
        Transaction transaction = new Transaction(null, new FilePosition("binlog.000001", 4), 1, 0);
        SchemaChange change = new SchemaChange(
                kind, null, null, null, null, Map.of("a", oldName), effect == null ? Set.of() : Set.of(effect));
        StatementChange event = new StatementChange(
                ChangeType.DDL, "shop", "t", "", null, StatementContext.NONE, transaction, 0, 0, true, change);
        assertThat(Statements.discardsAllRows(event)).isEqualTo(discards);
        assertThat(Statements.mayChangeRowsUnseen(event)).isEqualTo(changes);
    }
}
