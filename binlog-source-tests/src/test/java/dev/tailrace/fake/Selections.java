package dev.tailrace.fake;

import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.nio.file.Path;
import java.util.List;

/** Chooses among the tables of the {@link Script}. */
public final class Selections {
    private Selections() {}

    /** @param tables none for all */
    public static Selection of(String... tables) {
        return withSchemaFile(null, tables);
    }

    public static Selection withSchemaFile(Path schemaFile, String... tables) {
        return new Selection(
                new Only(List.of(tables)),
                Selection.Statements.STOP,
                false,
                schemaFile,
                Path.of(System.getProperty("java.io.tmpdir")));
    }

    private record Only(List<String> tables) implements TableFilter {
        @Override
        public boolean admits(TableName table) {
            return admitsAnyIn(table.database()) && (tables.isEmpty() || tables.contains(table.table()));
        }

        @Override
        public boolean admitsAnyIn(String database) {
            return database.equals("shop");
        }
    }
}
