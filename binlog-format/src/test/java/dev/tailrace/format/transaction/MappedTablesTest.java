package dev.tailrace.format.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.format.transaction.MappedTables.Mapped;
import dev.tailrace.schema.statement.Subject;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MappedTablesTest {
    private static final int MANY = 100_000;

    private static final TableFilter EVERY_TABLE = new TableFilter() {
        @Override
        public boolean admits(TableName table) {
            return true;
        }

        @Override
        public boolean admitsAnyIn(String database) {
            return true;
        }
    };

    private final MappedTables tables =
            new MappedTables(EVERY_TABLE, () -> new Dialect(ServerVersion.parse("8.4.2"), Set.of()));

    @Test
    void tablesStayKnownHoweverManyTakeTurnsAndThoughOthersAreAltered() {
        List<Mapped> first = bindMany();

        IntStream.range(0, MANY / 3).forEach(i -> tables.forget(new Subject("shop", "t" + i)));
        List<Mapped> second = bindMany();

        assertThat(IntStream.range(0, MANY).filter(i -> first.get(i) != second.get(i)))
                .containsExactlyElementsOf(IntStream.range(0, MANY / 3).boxed().toList());
    }

    @Test
    void tablesThatAreDroppedWithoutBeingLoggedAreNotAllKept() {
        Mapped first = bind("shop", "first");

        IntStream.range(0, MappedTables.MAX_TABLES).forEach(i -> bind("shop", "t" + i));

        assertThat(bind("shop", "first")).isNotSameAs(first);
    }

    @Test
    void theLatestTableIsOutdatedByEachOfSeveralStatements() {
        for (int i = 0; i < 3; i++) {
            Mapped table = bind("shop", "items");
            table.reader = TableReader.of(table.map);

            tables.forget(new Subject("shop", "items"));

            assertThat(bind("shop", "items").reader).isNull();
        }
    }

    @Test
    void ddlOutdatesItsTableOrDatabaseInAnyCaseAndNothingElse() {
        List<Mapped> all = List.of(bind("shop", "items"), bind("shop", "Items"), bind("shop", "b"), bind("crm", "b"));
        all.forEach(table -> table.reader = TableReader.of(table.map));

        tables.forget(new Subject("SHOP", "ITEMS"));
        assertThat(all).map(table -> table.reader != null).containsExactly(false, false, true, true);

        tables.forget(new Subject("Shop", null));
        assertThat(all).map(table -> table.reader != null).containsExactly(false, false, false, true);
    }

    private List<Mapped> bindMany() {
        return IntStream.range(0, MANY).mapToObj(i -> bind("shop", "t" + i)).toList();
    }

    /** The map of a table with one INT column. */
    private Mapped bind(String database, String table) {
        ByteArrayOutputStream event = new ByteArrayOutputStream();
        event.writeBytes(new byte[Event.HEADER_LENGTH + 8]);
        for (String name : List.of(database, table)) {
            event.write(name.length());
            event.writeBytes((name + "\0").getBytes(UTF_8));
        }
        event.writeBytes(new byte[] {1, 3, 0, 0});
        return tables.bind(Event.owning(event.toByteArray()));
    }
}
