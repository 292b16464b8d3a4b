package dev.tailrace.domain.source;

import dev.tailrace.domain.table.TableFilter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Which changes to report, and what decoding them needs.
 *
 * @param originalSql whether row changes carry the statement that made them
 * @param schemaFile CREATE statements, as a dump tool writes them, for tables whose definition is not otherwise known
 * @param spillFolder where a large transaction waits for its commit, and a keyless table for its delivery
 */
public record Selection(
        TableFilter tables,
        Statements statements,
        boolean originalSql,
        @Nullable Path schemaFile,
        Path spillFolder,
        SnapshotOptions snapshots,
        SinkRules rules) {
    public Selection(
            TableFilter tables,
            Statements statements,
            boolean originalSql,
            @Nullable Path schemaFile,
            Path spillFolder,
            SnapshotOptions snapshots) {
        this(tables, statements, originalSql, schemaFile, spillFolder, snapshots, SinkRules.NONE);
    }

    public Selection(
            TableFilter tables,
            Statements statements,
            boolean originalSql,
            @Nullable Path schemaFile,
            Path spillFolder) {
        this(tables, statements, originalSql, schemaFile, spillFolder, SnapshotOptions.DEFAULT);
    }

    /** A statement's text can hold any table's values, so rules that keep secrets do without it. */
    public Selection under(SinkRules sinks) {
        return new Selection(
                tables, statements, originalSql && !sinks.keepSecrets(), schemaFile, spillFolder, snapshots, sinks);
    }

    public SpillFolder spill() {
        return new SpillFolder(spillFolder, rules.keepSecrets());
    }

    /** What to do with a change that the server logged as a statement, without rows. */
    public enum Statements {
        STOP,
        DELIVER
    }
}
