package dev.tailrace.format.history;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.dump.SchemaDump;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Change;
import java.nio.file.Path;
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
    private final Readers readers = new Readers();
    private final Schema exact;
    private @Nullable Schema folded;
    private boolean started;

    public FileHistory(@Nullable Path dump) {
        exact = dump == null
                ? new Schema(NameRules.ofAnyServer(false))
                : SchemaDump.read(dump, NameRules.ofAnyServer(false), LogFlavour::dialectOf);
    }

    /** Which letters have a case depends on the server. */
    private void start(Dialect server) {
        if (!started) {
            started = true;
            folded = exact.folded(server);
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
            folded = null;
        }
        Schema schema = folded == null ? exact : folded;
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
            folded = null;
        }
        LoggedStatement resolved = logged.resolvedIn(folded == null ? exact : folded);
        logged.applyTo(exact);
        exact.settle();
        if (folded != null) {
            logged.applyTo(folded);
            folded.settle();
        }
        return resolved.effectIn(folded == null ? exact : folded, false);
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
