package dev.tailrace.schema.alter;

import dev.tailrace.schema.definition.Key;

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

    record Convert(String charset) implements Clause {}

    record Engine(String name) implements Clause {}

    record InvisibleRowId(boolean on) implements Clause {}

    record Versioning(boolean on) implements Clause {}
}
