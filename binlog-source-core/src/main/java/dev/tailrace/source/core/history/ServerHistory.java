package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.NamedTables;
import dev.tailrace.domain.table.Renaming;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.format.history.Readers;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.cascade.CascadeGraph;
import dev.tailrace.schema.cascade.ParentCascades;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.definition.Difference;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.StoredSchema;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The history of a live server: seeded from its catalogue, advanced by its log, and kept in the checkpoint. The server
 * stays the authority, so a definition is held against the catalogue before rows are read with it.
 */
public final class ServerHistory implements TableHistory {
    private static final String SEEDED = "schema/seeded";
    private static final byte FORMAT_VERSION = 1;

    private final ServerAccess access;
    private final TableFilter filter;
    private final SinkRules rules;
    private final NameRules naming;
    private final Schema schema;
    private final SuppliedTables supplied;
    private final Readers readers = new Readers();
    private final DefinitionConfirmation confirmation;
    private final CascadeGraph graph;
    private boolean seedStored;

    // These last for one connection.
    private StatementPosition now = StatementPosition.at(new FilePosition("", 0));
    private DdlLog ddl;
    private MissingDefinitions gaps;
    private HiddenTriggers triggers;
    private ForeignKeyRecovery foreignKeys;
    private @Nullable PinnedSchema firstReading;

    public ServerHistory(ServerAccess access, Server server, Selection selection, Checkpoint checkpoint) {
        this.access = access;
        filter = selection.tables();
        rules = selection.rules();
        naming = Catalogue.naming(server);
        schema = new Schema(naming);
        supplied = new SuppliedTables(selection.schemaFile(), naming);
        StoredSchema.restore(checkpoint, schema);
        seedStored = checkpoint.keys().contains(SEEDED);
        confirmation = new DefinitionConfirmation(access, schema, supplied, checkpoint);
        ddl = new DdlLog(access);
        DefinitionRecovery recovery = new DefinitionRecovery(access, filter, naming, ddl);
        gaps = new MissingDefinitions(schema, recovery, null);
        graph = new CascadeGraph(schema, table -> filter.admits(table) && !isNamesake(table));
        foreignKeys = new ForeignKeyRecovery(schema, graph, recovery, ddl);
        triggers = new HiddenTriggers(access, filter);
    }

    /**
     * Goes back to the last position reported. Call it on each new connection, and before choosing the latest position
     * as a start: a seed can always be brought forward, but not always taken back.
     *
     * @return what the catalogue showed, or null if the history has its seed already
     */
    public @Nullable CatalogueScan connected(Server server) {
        schema.revert();
        confirmation.connected(server, filter, !seedStored);
        now = StatementPosition.at(new FilePosition("", 0));
        ddl = new DdlLog(access);
        triggers = new HiddenTriggers(access, filter);
        DefinitionRecovery recovery = new DefinitionRecovery(access, filter, naming, ddl);
        Catalogue catalogue = seedStored ? null : new Catalogue(server, filter, naming);
        gaps = new MissingDefinitions(schema, recovery, catalogue == null ? null : recovery.ofEverything(catalogue));
        firstReading = gaps.seed();
        foreignKeys = new ForeignKeyRecovery(schema, graph, recovery, ddl);
        return catalogue == null
                ? null
                : catalogue.scan(requireNonNull(firstReading).schema());
    }

    /** The log that is read from now on. */
    public void follow(ServerLog log) {
        confirmation.compareThrough(
                new CatalogueComparison(schema, ddl, new Descriptions(access, filter, schema, log, firstReading)));
        firstReading = null;
    }

    public boolean holdsSeed() {
        return gaps.seed() != null;
    }

    /** Reading starts or ends at this boundary. */
    public void standsAt(FilePosition boundary) {
        gaps.standsAt(boundary);
    }

    /** The reader is between two transactions, and is about to call {@link #drainTo}. */
    public void reached(FilePosition boundary) {
        gaps.reached(boundary);
    }

    @Override
    public boolean mayBeVersioned(TableMap map) {
        DeclaredTable known = schema.table(map.name()).definition();
        return map.server().has(Trait.SYSTEM_VERSIONING) && (known == null || known.versioned());
    }

    @Override
    public boolean isNamesake(TableName table) {
        if (!(filter instanceof NamedTables named)) {
            return false;
        }
        TableName spelled = named.spellingOf(table);
        return !spelled.equals(table) && !schema.fold(spelled).equals(table) && schema.has(spelled);
    }

    /** The tables that the sink can mean by a name, which its settings may spell in another letter case. */
    public List<TableName> tablesMeantBy(TableName name) {
        if (!(filter instanceof NamedTables named) || schema.has(name)) {
            return List.of(fold(name));
        }
        List<TableName> alike = schema.tableNames().stream()
                .filter(table -> named.admits(table) && named.spellingOf(table).equals(name))
                .toList();
        return alike.isEmpty() ? List.of(fold(name)) : alike;
    }

    @Override
    public boolean mayCascade(TableName table) {
        // Even a table that the log has created can have an older child, as after it is restored from a dump.
        return gaps.awaitsSeed() || graph.mayCascade(table);
    }

    @Override
    public @Nullable ParentCascades cascadesOf(TableName table, FilePosition at) {
        if (!mayCascade(table)) {
            return null;
        }
        return graphAt(at).of(table);
    }

    @Override
    public Set<TableName> cascadeTargets(FilePosition at) {
        return graphAt(at).targets();
    }

    private CascadeGraph graphAt(FilePosition at) {
        now = now.within(at);
        if (gaps.awaitsSeed()) {
            gaps.fillFromSeed(now);
        }
        foreignKeys.fillAt(now);
        return graph;
    }

    @Override
    public boolean canRead(TableMap map) {
        return schema.table(map.name()).isComplete() || map.describesItself();
    }

    @Override
    public Checked check(TableMap map, Event rows, FilePosition at) {
        now = now.within(at);
        TableName table = map.name();
        if (isUnannounced(table)) {
            rules.vetUnannounced(readerFor(map, rows, at).table());
        }
        if (map.describesItself()) {
            readers.from(schema, map); // Marks a stale definition as unknown, for the sake of later DDL events.
            confirmation.fillDetails(table, now);
            return Checked.FOR_GOOD;
        }
        if (schema.table(table).definition() == null) {
            readerFor(map, rows, at);
        }
        Details unconfirmed = detailsOf(table);
        DefinitionConfirmation.Confirmed confirmed = confirmation.of(map, rows, now, gaps);
        if (confirmed.replacement() != null) {
            return new Checked(confirmed.until(), adopt(table, confirmed.replacement()));
        }
        return new Checked(
                confirmed.until(),
                unconfirmed.equals(detailsOf(table))
                        ? null
                        : new LoggedStatement("", Statement.NONE, "", false).effectIn(schema, true));
    }

    private Details detailsOf(TableName table) {
        DeclaredTable definition = schema.table(table).definition();
        return definition == null ? Details.UNKNOWN : definition.details();
    }

    private StatementEffect adopt(TableName table, DeclaredTable definition) {
        LoggerFactory.getLogger(ServerHistory.class)
                .warn(
                        "event=definition_adopted table={} position={}"
                                + " note=\"The table has changed in a way that the log does not show.\"",
                        table,
                        now.transaction());
        String text = "ALTER TABLE " + Sql.table(table) + " /* changed outside the binlog */";
        Statement statement = Statement.ddl(
                        Subject.of(table), new Change.Unknown(Subject.of(table), "it was not logged"))
                .as(SchemaChange.Kind.ALTER_TABLE);
        LoggedStatement unlogged = new LoggedStatement(text, statement, "", false).resolvedIn(schema);
        schema.put(table, schema.table(table).withDefinition(definition));
        return unlogged.effectIn(schema, true).redefining(Set.of(table), Set.of(table));
    }

    @Override
    public TableReader readerFor(TableMap map, Event rows, FilePosition at) {
        now = now.within(at);
        if (map.describesItself()) {
            return readers.fromMapWithDetails(schema, map);
        }
        TableReader reader = read(map, rows);
        if (reader != null) {
            return reader;
        }
        Set<String> reasons = gaps.fill(map.name(), now, () -> read(map, rows) != null);
        reader = read(map, rows);
        if (reader == null && supplied.copy(map.name(), schema)) {
            reader = read(map, rows);
            reasons.add("in the schema file, " + schema.table(map.name()).unknownReason());
        }
        if (reader == null) {
            throw unknown(map.name(), reasons);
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
            schema.markUnknown(map.name(), gap);
            return null;
        }
        return reader;
    }

    @Override
    public StatementEffect apply(QueryEvent query, Dialect dialect, FilePosition at) {
        LoggedStatement whole = LoggedStatement.read(query, dialect, at);
        LoggedStatement logged = whole.resolvedIn(schema);
        StatementPosition before = now.within(at);
        now = whole.changesSchema() ? before.next() : before;
        logged = Renames.confirmed(whole, logged, schema, tables -> gaps.catalogueAt(now, tables));
        PinnedSchema seed = gaps.seed();
        if (seed == null) {
            ddl.forgetBefore(at);
        }
        Set<TableName> existed = redefinedBy(logged);
        logged.applyTo(schema);
        existed.forEach(graph::doubt);
        if (logged.hasTwoReadings() && !logged.tables().stream().allMatch(table -> confirmation.agrees(table, now))) {
            logged = logged.leavingUnknown();
            logged.applyTo(schema);
        }
        if (logged.needsDefinitions()) {
            List<TableName> admitted = logged.tables().stream()
                    .filter(table -> filter.admits(schema.fold(table)))
                    .toList();
            gaps.fillAfter(logged, admitted, before, now);
        }
        StatementEffect effect = logged.effectIn(schema, true, seed == null ? schema : seed.schema());
        if (effect.kind() == StatementKind.DATA && effect.certain()) {
            effect = triggers.vet(logged, effect);
        }
        return effect.redefining(existed, redefinedBy(logged));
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

    /** Reads that stretch of the log, unless it has been read for another reason. */
    public List<Renaming> renamings(FilePosition from, FilePosition to) {
        return ddl.between(StatementPosition.at(from), StatementPosition.at(to)).values().stream()
                .flatMap(logged -> logged.statement().renamings().stream())
                .toList();
    }

    /** Whether the sink's rules must look at a table that exists though no logged DDL has made it. */
    public boolean isUnannounced(TableName table) {
        return rules.keepSecrets() && schema.isSurelyAbsent(table) && filter.admits(table);
    }

    /** Null unless the history knows the table at the reader's position. */
    public @Nullable Table knownRows(TableName table) {
        DeclaredTable known = schema.table(table).definition();
        return known == null ? null : known.ofRows(table);
    }

    public Set<TableName> tableNames() {
        return schema.tableNames();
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
        DeclaredTable servers = Catalogue.parse(table, create, access.second().dialect(), naming);
        return servers != null && Difference.between(definition, servers) == Difference.NONE;
    }

    /** The table as it is today. */
    public DeclaredTable describe(TableName table) {
        TableState state = new Catalogue(access.second(), filter, naming)
                .read(Set.of(Subject.of(table)))
                .table(table);
        DeclaredTable definition = state.definition();
        if (definition == null) {
            throw new DecodeException("The columns of " + table + " are not known, because " + state.unknownReason()
                    + ". If the account lacks SELECT on the whole table, grant it. Otherwise exclude the table.");
        }
        return definition;
    }

    /** Adds what has changed since the last call. It must be stored together with the next position. */
    public void drainTo(List<CheckpointEntry> entries) {
        List<CheckpointEntry> tables = StoredSchema.drain(schema);
        if (!tables.isEmpty()) {
            entries.addAll(tables);
        }
        if (!seedStored && !holdsSeed()) {
            seedStored = true;
            entries.add(new CheckpointEntry(SEEDED, new byte[] {FORMAT_VERSION}));
        }
        CheckpointEntry checked = confirmation.drainEntry();
        if (checked != null) {
            entries.add(checked);
        }
    }

    private static DecodeException unknown(TableName table, Set<String> reasons) {
        reasons.remove("");
        if (reasons.size() > 1) {
            reasons.remove(TableState.NEVER_SEEN.unknownReason());
        }
        return new DecodeException(
                "The columns that " + table + " had here are not known: " + String.join("; ", reasons)
                        + ". If the account lacks SELECT on the whole table, grant it. Otherwise put the CREATE TABLE that the"
                        + " table had here in a file, and name it in the sink's 'schema'; or exclude the table. With"
                        + " binlog_row_metadata=FULL, the server names the columns of the rows that it logs from then on.");
    }
}
