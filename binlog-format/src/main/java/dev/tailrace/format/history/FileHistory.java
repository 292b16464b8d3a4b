package dev.tailrace.format.history;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.cascade.CascadeGraph;
import dev.tailrace.schema.cascade.ParentCascades;
import dev.tailrace.schema.dump.SchemaDump;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Change;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The history of binlog files: a dump, if there is one, advanced by the statements in the files. A table that neither
 * defines is read untyped.
 *
 * <p>Files do not say whether their server ignored the case of names, so both readings are followed. The one that
 * ignores case is used until the log shows that case matters.
 */
public final class FileHistory implements TableHistory {
    /** Knows of tables what the statements so far do not tell. */
    public interface Gaps {
        /** Follows each statement that changes a schema, once that is applied. */
        void fillAfter(Schema schema, LoggedStatement statement, FilePosition transaction);
    }

    private final Readers readers = new Readers();
    private final Predicate<TableName> admitted;
    private final Schema exact;
    private final @Nullable Gaps gaps;
    private @Nullable Schema folded;
    private @Nullable CascadeGraph graph;
    private boolean started;

    /** It reports no cascades. */
    public FileHistory(@Nullable Path dump) {
        this(table -> false, dump);
    }

    public FileHistory(Predicate<TableName> admitted, @Nullable Path dump) {
        this.admitted = admitted;
        gaps = null;
        exact = dump == null
                ? new Schema(NameRules.ofAnyServer(false))
                : SchemaDump.read(dump, NameRules.ofAnyServer(false), LogFlavour::dialectOf);
    }

    /** @param first the tables where the files begin, under the only reading of names that is followed */
    public FileHistory(Predicate<TableName> admitted, Schema first, Gaps gaps) {
        this.admitted = admitted;
        this.gaps = gaps;
        exact = first;
        started = true;
    }

    private Schema schema() {
        return folded == null ? exact : folded;
    }

    private void heedCase() {
        folded = null;
        graph = null;
    }

    /** A table without a definition is not counted, or every change would name it. */
    private CascadeGraph graph() {
        if (graph == null) {
            Schema schema = schema();
            graph = new CascadeGraph(
                    schema, table -> admitted.test(table) && schema.table(table).definition() != null);
        }
        return graph;
    }

    @Override
    public boolean mayCascade(TableName table) {
        return graph().mayCascade(schema().fold(table));
    }

    @Override
    public @Nullable ParentCascades cascadesOf(TableName table, FilePosition at) {
        return graph().of(schema().fold(table));
    }

    @Override
    public boolean canRead(TableMap map) {
        return schema().table(map.name()).isComplete();
    }

    /** Which letters have a case depends on the server. */
    private void start(Dialect server) {
        if (!started) {
            started = true;
            folded = exact.folded(server);
            graph = null;
        }
    }

    @Override
    public TableReader readerFor(TableMap map, Event rows, FilePosition at) {
        start(map.server());
        return bestReaderFor(map, at).showingJsonEdits();
    }

    private TableReader bestReaderFor(TableMap map, FilePosition at) {
        if (map.describesItself()) {
            return readers.fromMapAlone(map);
        }
        // A server that ignores case logs rows under lower-case names.
        if (folded != null && !folded.fold(map.name()).equals(map.name())) {
            heedCase();
        }
        Schema schema = schema();
        TableReader reader = readers.from(schema, map);
        if (reader == null && schema.has(map.name())) {
            String reason = schema.table(map.name()).unknownReason();
            LoggerFactory.getLogger(FileHistory.class)
                    .warn("event=untyped table={} at={} reason={}", map.name(), at, reason);
        }
        return reader != null ? reader : readers.fromMapAlone(map);
    }

    @Override
    public StatementEffect apply(QueryEvent query, Dialect dialect, FilePosition at) {
        start(dialect);
        LoggedStatement read = LoggedStatement.read(query, dialect, at);
        // There is no catalogue to confirm one reading.
        LoggedStatement logged = read.hasTwoReadings() ? read.leavingUnknown() : read;
        if (folded != null && takesAnotherSpelling(logged, folded)) {
            heedCase();
        }
        LoggedStatement resolved = logged.resolvedIn(schema());
        logged.applyTo(exact);
        if (gaps != null && read.changesSchema()) {
            gaps.fillAfter(exact, read, at);
        }
        exact.settle();
        if (folded != null) {
            logged.applyTo(folded);
            folded.settle();
        }
        return resolved.effectIn(schema(), exact.names().foldsCase());
    }

    /** Whether a table is made under a name that only its case sets apart from one that exists. */
    private boolean takesAnotherSpelling(LoggedStatement logged, Schema ignoringCase) {
        return logged.changesSchema()
                && logged.statement().changes().get(0) instanceof Change.CreateTable create
                && !create.conditional()
                && ignoringCase.has(create.name())
                && !exact.has(create.name());
    }
}
