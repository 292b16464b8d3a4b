package dev.tailrace.domain.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DdlKindTest {
    private static final Table TABLE = new Table(new TableName("d", "t"), List.of(), List.of(), true);
    private static final Transaction TRANSACTION = new Transaction(null, new FilePosition("log.000001", 4), 1, 0);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REPLACE_TABLE    | true  | TABLE_CREATE
            CREATE_TABLE     | false | TABLE_CREATE
            ALTER_TABLE      | true  | TABLE_ALTER
            RENAME_TABLE     | true  | TABLE_ALTER
            RENAME_TABLE     | false | OTHER
            DROP_TABLE       | false | TABLE_DROP
            DROP_DATABASE    | false | DATABASE_DROP
            REPLACE_DATABASE | false | DATABASE_CREATE
            OTHER            | false | OTHER
            """)
    void theTypedChangeAndTheNewDefinitionDecide(SchemaChange.Kind typed, boolean defined, DdlKind kind) {
        SchemaChange change = new SchemaChange(typed, null, null, null, null, Map.of(), Set.of());
        assertThat(DdlKind.of(new StatementChange(
                        ChangeType.DDL,
                        "d",
                        "t",
                        "",
                        defined ? TABLE : null,
                        StatementContext.NONE,
                        TRANSACTION,
                        0,
                        0,
                        true,
                        change)))
                .isEqualTo(kind);
    }

    @Test
    void ddlThatIsBuiltWithoutATypedChangeMayHaveDoneAnything() {
        StatementChange event = new StatementChange(
                        ChangeType.DDL,
                        "d",
                        "t",
                        "ALTER TABLE t FORCE",
                        TABLE,
                        StatementContext.NONE,
                        TRANSACTION,
                        0,
                        0,
                        false)
                .asLast();
        assertThat(DdlKind.of(event)).isEqualTo(DdlKind.TABLE_ALTER);
        assertThat(event.schemaChange().rowEffects()).containsExactly(RowEffect.UNKNOWN);
    }
}
