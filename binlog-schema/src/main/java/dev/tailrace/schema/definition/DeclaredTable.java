package dev.tailrace.schema.definition;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that later statements need to know of a table, whatever it is called.
 *
 * @param columns those that SHOW CREATE TABLE lists
 * @param charset what new columns inherit, or empty if unknown
 * @param engine in lower case, or empty if unknown
 * @param versioned whether it is system-versioned
 * @param invisibleRowId whether it has a {@link #ROW_ID} that is declared the way MySQL generates it
 */
public record DeclaredTable(
        List<ColumnDefinition> columns,
        List<Key> keys,
        String charset,
        String engine,
        boolean versioned,
        boolean invisibleRowId,
        Details details) {
    /** The column of the primary key that MySQL generates. */
    public static final String ROW_ID = "my_row_id";

    private static final DataType INSTANT = new DataType(TypeName.TIMESTAMP, 0, 6, false, "", List.of());
    private static final DataType HASH = new DataType(TypeName.BIGINT, 0, 0, true, "", List.of());

    // The longest keys of InnoDB and of MyISAM, less room for the parts that are not strings.
    private static final int LONGEST_INNODB_KEY = 3072 - 64;
    private static final int LONGEST_OTHER_KEY = 1000 - 64;

    public DeclaredTable {
        columns = List.copyOf(columns);
        keys = List.copyOf(keys);
    }

    public static DeclaredTable empty(String charset) {
        return new DeclaredTable(List.of(), List.of(), charset, "", false, false, Details.EMPTY);
    }

    /**
     * The table as its rows are logged. Whether a key has a hidden column depends on the engine, its settings and the
     * table's past, so the row's width decides, within what the keys allow.
     */
    public TableDefinition logged(TableName name, int width, Dialect server) {
        List<ColumnDefinition> logged = new ArrayList<>(columns);
        if (versioned && columns.stream().noneMatch(column -> column.role() == Role.ROW_END)) {
            logged.add(new ColumnDefinition("row_start", INSTANT, false, Role.ROW_START));
            logged.add(new ColumnDefinition("row_end", INSTANT, false, Role.ROW_END));
        }
        int hidden = 0;
        for (Key key : keys) {
            hidden += server.has(Trait.HASHED_KEYS) ? (mayBeHashed(key) ? 1 : 0) : key.expressions();
        }
        for (int i = 1; i <= hidden && logged.size() < width; i++) {
            logged.add(new ColumnDefinition("!hidden!" + i, HASH, true, Role.INTERNAL));
        }
        return new TableDefinition(name, logged, rowKey());
    }

    /** The table as sinks see it after DDL. */
    public Table visible(TableName name) {
        return visible(name, primaryKey());
    }

    /** The table of its rows. Like the server, it takes a unique key in place of a missing primary key. */
    public Table ofRows(TableName name) {
        return visible(name, rowKey());
    }

    /** The columns of each key that tells all rows apart: the primary key, then unique keys that could be one. */
    public List<List<String>> identifyingKeys() {
        List<List<String>> found = new ArrayList<>();
        if (!primaryKey().isEmpty()) {
            found.add(primaryKey());
        }
        for (Key key : keys) {
            if (!key.isPrimary() && couldBePrimary(key)) {
                found.add(key.parts().stream().map(Key.Part::column).toList());
            }
        }
        return found;
    }

    private boolean couldBePrimary(Key key) {
        for (Key.Part part : key.parts()) {
            ColumnDefinition column = requireNonNull(column(part.column()));
            if (part.prefix() != 0 || column.nullable() || column.role() != Role.DATA) {
                return false;
            }
        }
        return key.unique() && !key.hash() && key.expressions() == 0;
    }

    private List<String> rowKey() {
        List<List<String>> candidates = identifyingKeys();
        return candidates.isEmpty() ? List.of() : candidates.get(0);
    }

    private Table visible(TableName name, List<String> keyColumns) {
        List<Column> visible = new ArrayList<>();
        for (ColumnDefinition column : columns) {
            if (column.role() == Role.DATA) {
                visible.add(new Column(visible.size(), column.name(), column.type(), column.nullable()));
            }
        }
        List<Column> key = new ArrayList<>();
        for (String part : keyColumns) {
            visible.stream().filter(column -> column.name().equals(part)).forEach(key::add);
        }
        return new Table(name, visible, key, true).withDetails(details::of);
    }

    public DeclaredTable withColumns(List<ColumnDefinition> others) {
        return new DeclaredTable(others, keys, charset, engine, versioned, invisibleRowId, details);
    }

    public DeclaredTable withDetails(Details others) {
        return new DeclaredTable(columns, keys, charset, engine, versioned, invisibleRowId, others);
    }

    /** MySQL keeps such a key's column first, even in front of one that is added FIRST. */
    public boolean hasGeneratedKey() {
        return invisibleRowId
                && isInnoDb()
                && NameRules.ofAnyServer(false).sameColumn(columns.get(0).name(), ROW_ID)
                && primaryKey().equals(List.of(columns.get(0).name()));
    }

    /** Whether its versions are marked by transaction ids. MariaDB logs every write to such a table as a statement. */
    public boolean isVersionedByTransaction() {
        for (ColumnDefinition column : columns) {
            if (column.role() == Role.ROW_END && column.type().name() == TypeName.BIGINT) {
                return true;
            }
        }
        return false;
    }

    public boolean isInnoDb() {
        return engine.isEmpty() || engine.equals("innodb");
    }

    public boolean knowsEveryCharset() {
        for (ColumnDefinition column : columns) {
            if (TextTypes.lacksCharset(column.type())) {
                return false;
            }
        }
        return true;
    }

    public boolean hasMaskedLabels() {
        for (ColumnDefinition column : columns) {
            if (!Labels.masked(column.type()).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The column of this name, or else the first whose name differs only in case. */
    public @Nullable ColumnDefinition column(String name) {
        for (ColumnDefinition column : columns) {
            if (column.name().equals(name)) {
                return column;
            }
        }
        String wanted = Letters.loosely(name);
        for (ColumnDefinition column : columns) {
            if (Letters.loosely(column.name()).equals(wanted)) {
                return column;
            }
        }
        return null;
    }

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeclaredTable table && hasLayoutOf(table) && details.equals(table.details);
    }

    /** Whether they are equal but for their details. */
    public boolean hasLayoutOf(DeclaredTable table) {
        return columns.equals(table.columns)
                && keys.equals(table.keys)
                && charset.equals(table.charset)
                && engine.equals(table.engine)
                && versioned == table.versioned
                && invisibleRowId == table.invisibleRowId;
    }

    @Override
    public int hashCode() {
        return Objects.hash(columns, keys, details);
    }

    /** MariaDB adds the end of the period to a versioned table's key, but sinks see current rows only. */
    private List<String> primaryKey() {
        List<String> names = new ArrayList<>();
        for (Key key : keys) {
            for (Key.Part part : key.isPrimary() ? key.parts() : List.<Key.Part>of()) {
                if (requireNonNull(column(part.column())).role() == Role.DATA) {
                    names.add(part.column());
                }
            }
        }
        return names;
    }

    /** Whether MariaDB may enforce the key through a hidden column that holds its hash. */
    private boolean mayBeHashed(Key key) {
        if (!key.unique() || key.isPrimary() || engine.equals("memory")) {
            return false;
        }
        long bytes = 0;
        for (Key.Part part : key.parts()) {
            DataType type = requireNonNull(column(part.column())).type();
            if (part.prefix() == 0 && TextTypes.isLargeObject(type.name())) {
                return true;
            }
            bytes += part.prefix() > 0
                    ? (long) part.prefix() * CharacterSets.maxBytes(type.charset())
                    : TextTypes.maxBytes(type);
        }
        return key.hash() || bytes > (isInnoDb() ? LONGEST_INNODB_KEY : LONGEST_OTHER_KEY);
    }
}
