package dev.tailrace.schema.alter;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.definition.RelativeKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One part of a CREATE TABLE or ALTER TABLE. A conditional clause has IF EXISTS or IF NOT EXISTS. */
public sealed interface Clause {
    /** Stands for the database's character set, in {@link DefaultCharset} and {@link Convert}. */
    String DATABASE_CHARSET = "default";

    record AddColumn(ColumnSpec column, boolean conditional) implements Clause {}

    record ChangeColumn(String name, ColumnSpec column, boolean conditional) implements Clause {}

    record RenameColumn(String name, String newName, boolean conditional) implements Clause {}

    record DropColumn(String name, boolean conditional) implements Clause {}

    record AddKey(Key key, boolean conditional) implements Clause {}

    record RenameKey(String name, String newName) implements Clause {}

    record DropKey(String name) implements Clause {}

    /** An application-time period, whose columns become NOT NULL. */
    record AddPeriod(String name, String start, String end) implements Clause {}

    record DefaultCharset(String charset) implements Clause {}

    /** @param collation null if it names none */
    record Convert(String charset, @Nullable String collation) implements Clause {}

    record Engine(String name) implements Clause {}

    record InvisibleRowId(boolean on) implements Clause {}

    record Versioning(boolean on) implements Clause {}

    /** A clause that leaves the layout of rows alone. */
    sealed interface Detail extends Clause {}

    record SetDefault(String column, DefaultSpec value) implements Detail {}

    record DefaultCollation(String collation) implements Detail {}

    /**
     * An index that is not unique.
     *
     * @param name its own, or else its first column's
     */
    record AddIndex(String name, List<String> columns) implements Detail {
        /** A special index, or one that the server may make for a foreign key. */
        public AddIndex(String name) {
            this(name, List.of());
        }
    }

    /**
     * @param key {@linkplain RelativeKeys relative} to the table
     * @param numbered whether it has no name at all, so that every server gives it the next number
     */
    record AddForeignKey(ForeignKey key, boolean numbered, boolean conditional) implements Detail {}

    /** @param table as the statement names it */
    record DropForeignKey(TableName table, String name) implements Detail {}

    /** We cannot tell what becomes of the unique keys. */
    record ForgetUniqueKeys() implements Detail {}

    /** We cannot tell what becomes of the foreign keys. */
    record ForgetForeignKeys() implements Detail {}
}
