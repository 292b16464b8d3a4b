package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Difference;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.StoredSchema;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.event.QueryEvent;
import dev.tailrace.source.core.rows.TableMap;
import dev.tailrace.source.core.rows.TableReader;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The history of a live server: seeded from its catalogue, advanced by its log, and kept in the checkpoint.
 *
 * <p>The seed is exact at the end of the log. A reader that starts far behind holds it back until it gets there, or
 * until it meets a table that the log has not defined. Only then is the log between the two searched for DDL.
 */
public final class ServerHistory implements TableHistory {
    private static final String SEEDED = "schema/seeded";
    private static final byte FORMAT_VERSION = 1;
    private static final long SHORT_STRETCH = 1 << 20;

    private final ServerAccess access;
    private final TableFilter filter;
    private final NameRules naming;
    private final Schema schema;
    private final SuppliedTables supplied;
    private final Readers readers = new Readers();
    private Recovery recovery;
    private Moment now = Moment.at(new FilePosition("", 0));

    /** Null once it has been taken in. */
    private @Nullable Timeline seed;

    /** Kept only with the seed, because the log that it needs may be purged after that. */
    private @Nullable Timeline fromOldestFile;

    private boolean seedStored;
    private StatementObserver observer = (effect, before, after) -> {};

    public ServerHistory(ServerAccess access, Server server, Selection selection, Checkpoint checkpoint) {
        this.access = access;
        filter = selection.tables();
        naming = Catalogue.naming(server);
        schema = new Schema(naming);
        supplied = new SuppliedTables(selection.schemaFile(), naming);
        recovery = new Recovery(access, filter, naming);
        StoredSchema.restore(checkpoint, schema);
        seedStored = checkpoint.keys().contains(SEEDED);
    }

    /**
     * Goes back to the last position reported. Call it on each new connection, and before choosing the latest position
     * as a start: a seed can always be brought forward, but not always taken back.
     *
     * @return what the catalogue showed, or null if the history has its seed already
     */
    public @Nullable Survey connected(Server server) {
        schema.revert();
        now = Moment.at(new FilePosition("", 0));
        recovery = new Recovery(access, filter, naming);
        dropSeed();
        if (seedStored) {
            return null;
        }
        Catalogue catalogue = new Catalogue(server, filter, naming);
        seed = recovery.ofEverything(catalogue);
        return catalogue.survey(seed.pinned().schema());
    }

    /** The log that is being read from now on. */
    public void follow(ServerLog log) {}

    public boolean holdsSeed() {
        return seed != null;
    }

    /** Reading starts or ends at this boundary. The seed is taken in at once if that is cheap. */
    public void standsAt(FilePosition boundary) {
        if (seed != null) {
            FilePosition end = seed.pinned().position();
            seedFrom(new FilePosition(end.file(), Math.max(0, end.offset() - SHORT_STRETCH)), boundary);
        }
    }

    @Override
    public void reached(FilePosition boundary) {
        if (seed != null) {
            seedFrom(seed.pinned().position(), boundary);
        }
    }

    private void seedFrom(FilePosition earliest, FilePosition here) {
        if (here.compareTo(earliest) >= 0) {
            schema.adopt(requireNonNull(seed).at(Moment.at(here)));
            dropSeed();
        }
    }

    private void dropSeed() {
        seed = null;
        fromOldestFile = null;
    }

    @Override
    public TableReader readerFor(TableMap map, Event rows, FilePosition at) {
        now = now.within(at);
        if (map.describesItself()) {
            return readers.fromMapAlone(map);
        }
        TableReader reader = read(map, rows);
        String doubt = schema.table(map.name()).doubt();
        Iterator<Supplier<Timeline>> sources =
                sourcesFor(List.of(map.name()), true).iterator();
        Set<String> doubts = new LinkedHashSet<>(List.of(doubt));
        while (reader == null && sources.hasNext()) {
            Timeline source = sources.next().get();
            source.fill(schema, now, List.of(map.name()));
            reader = read(map, rows);
            doubts.add(source.at(now).table(map.name()).doubt());
            doubts.add(schema.table(map.name()).doubt());
        }
        if (reader == null && supplied.copy(map.name(), schema)) {
            reader = read(map, rows);
            doubts.add(
                    reader == null
                            ? "in the schema file, " + schema.table(map.name()).doubt()
                            : "");
        }
        if (reader == null) {
            throw unknown(map.name(), doubts);
        }
        return reader;
    }

    private @Nullable TableReader read(TableMap map, Event rows) {
        TableReader reader = readers.from(schema, map);
        if (reader == null) {
            return null;
        }
        String gap =
                reader.table().typed() ? reader.missingLabel(rows) : "the character set that it inherited is not known";
        if (gap != null) {
            schema.doubt(map.name(), gap);
            return null;
        }
        return reader;
    }

    @Override
    public StatementEffect apply(QueryEvent query, ServerVersion version, FilePosition at) {
        LoggedStatement whole = LoggedStatement.read(query, version, at);
        LoggedStatement logged = whole.resolvedIn(schema);
        Moment before = now.within(at);
        now = whole.changesSchema() ? before.next() : before;
        Set<TableName> existed = redefinedBy(logged);
        logged.applyTo(schema);

        List<TableName> admitted = new ArrayList<>();
        for (TableName table : logged.tables()) {
            if (logged.needsDefinitions() && filter.admits(schema.fold(table))) {
                admitted.add(table);
            } else if (logged.statement().kind() == StatementKind.DATA
                    && seed != null
                    && seed.pinned().schema().table(table).writesThrough()) {
                // That it has a trigger today is reason enough not to trust the statement.
                schema.put(table, schema.table(table).writingThrough());
            }
        }
        if (logged.needsDefinitions()) {
            recover(admitted, logged, before);
        }
        StatementEffect effect = logged.effectIn(schema, true);
        observer.onStatement(effect, existed, redefinedBy(logged));
        return effect;
    }

    /** Those of the statement's tables that may exist now. */
    private Set<TableName> redefinedBy(LoggedStatement logged) {
        Set<TableName> tables = new LinkedHashSet<>();
        for (TableName table :
                logged.statement().kind() == StatementKind.DDL ? logged.tables() : List.<TableName>of()) {
            if (!schema.isSurelyAbsent(table) && !schema.table(table).equals(TableState.VIEW)) {
                tables.add(schema.fold(table));
            }
        }
        return tables;
    }

    /** Replaces the one observer. */
    public void observe(StatementObserver next) {
        observer = next;
    }

    /** The name as the server logs it. */
    public TableName fold(TableName table) {
        return schema.fold(table);
    }

    /** The table at the reader's position, or null if the history does not know all of it. */
    public @Nullable DeclaredTable knownDefinition(TableName table) {
        return schema.table(table).isComplete() ? schema.table(table).definition() : null;
    }

    /**
     * As {@link #knownDefinition}, or else the table as it is today, which is the same unless DDL is yet to be read.
     */
    public DeclaredTable definition(TableName table) {
        DeclaredTable known = knownDefinition(table);
        return known != null ? known : describe(table);
    }

    /** Whether sinks would see the same under a definition as under the server's answer to SHOW CREATE TABLE. */
    public boolean agreesWith(TableName table, DeclaredTable definition, String create) {
        DeclaredTable servers = Catalogue.parse(table, create, access.second().version(), naming);
        return servers != null && Difference.between(definition, servers) == Difference.NONE;
    }

    /** The table as it is today. */
    public DeclaredTable describe(TableName table) {
        TableState state = new Catalogue(access.second(), filter, naming)
                .read(Set.of(Subject.of(table)))
                .table(table);
        DeclaredTable definition = state.definition();
        if (definition == null) {
            throw new DecodeException("The columns of " + table + " are not known, because " + state.doubt()
                    + ". If the account lacks SELECT on the whole table, grant it. Otherwise exclude the table.");
        }
        return definition;
    }

    /** A statement can be followed once the table before it is known, and need not be if the table after it is. */
    private void recover(List<TableName> admitted, LoggedStatement logged, Moment before) {
        List<TableName> unknown = new ArrayList<>(admitted);
        Iterator<Supplier<Timeline>> sources = sourcesFor(unknown, false).iterator();
        Predicate<TableName> known = table -> !schema.lacksDefinition(table);
        // Filtered tables are worth no search of the log, but they may yet be renamed or copied.
        if (seed != null && seed.hasFilled() && !logged.involved().stream().allMatch(known)) {
            seed.fillAfter(schema, logged, before, now);
        }
        unknown.removeIf(known);
        while (!unknown.isEmpty() && sources.hasNext()) {
            sources.next().get().fillAfter(schema, logged, before, now);
            unknown.removeIf(known);
        }
    }

    /** Cheapest first. The whole log is worth reading only where the alternative is to stop. */
    private List<Supplier<Timeline>> sourcesFor(List<TableName> tables, boolean atAnyCost) {
        List<Supplier<Timeline>> sources = new ArrayList<>();
        Timeline held = seed;
        if (held != null) {
            sources.add(() -> held);
        }
        // What later DDL hides from the seed, it would hide from another look at the catalogue.
        sources.add(() -> held != null && tables.stream().allMatch(table -> held.isHiddenByLaterDdl(table, now))
                ? held
                : recovery.of(tables, now));
        if (atAnyCost) {
            sources.add(this::fromOldestFile);
        }
        return sources;
    }

    private Timeline fromOldestFile() {
        Timeline timeline = fromOldestFile != null ? fromOldestFile : recovery.ofOldestFile();
        fromOldestFile = seed == null ? null : timeline;
        return timeline;
    }

    @Override
    public List<CheckpointEntry> drainEntries() {
        List<CheckpointEntry> entries = StoredSchema.drain(schema);
        if (seedStored || seed != null) {
            return entries;
        }
        seedStored = true;
        List<CheckpointEntry> withMark = new ArrayList<>(entries);
        withMark.add(new CheckpointEntry(SEEDED, new byte[] {FORMAT_VERSION}));
        return withMark;
    }

    private static DecodeException unknown(TableName table, Set<String> doubts) {
        doubts.remove("");
        if (doubts.size() > 1) {
            doubts.remove(TableState.NEVER_SEEN.doubt());
        }
        return new DecodeException("The columns that " + table + " had here are not known: " + String.join("; ", doubts)
                + ". If the account lacks SELECT on the whole table, grant it. Otherwise put the CREATE TABLE that the"
                + " table had here in a file, and name it in the sink's 'schema'; or exclude the table. With"
                + " binlog_row_metadata=FULL, the server names the columns of the rows that it logs from then on.");
    }
}
