package dev.tailrace.source.core.history;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.LaterTables;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.StoredBinlog;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.history.FileHistory;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.dump.SchemaDump;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Gives the history of files what a later schema, and the DDL between the two, make certain. */
public final class ProvedFileHistory implements FileHistory.Gaps {
    private final Timeline timeline;
    private final FilePosition start;
    private StatementPosition now;

    private ProvedFileHistory(PinnedSchema pinned, DdlLog log, FilePosition start) {
        this.start = start;
        timeline = new Timeline(pinned, log);
        now = StatementPosition.at(start);
    }

    /** It reads the files through, and is done with any server when it returns. */
    public static FileHistory of(Selection selection, List<? extends StoredBinlog> files, LaterTables later) {
        if (later instanceof LaterTables.InDump dump) {
            return fromDump(selection, files, dump.file());
        }
        FileSurvey survey = new FileSurvey(files, null);
        for (Iterator<ServerSettings> each =
                        ((LaterTables.OnServer) later).servers().members().iterator();
                ; ) {
            try (ServerAccess access = new ServerAccess()) {
                return fromServer(selection, survey, access, access.connect(each.next()));
            } catch (TransientException | ConfigurationException e) {
                if (!each.hasNext()) {
                    throw e;
                }
            }
        }
    }

    private static FileHistory fromServer(Selection selection, FileSurvey survey, ServerAccess access, Server server) {
        DdlLog log = new DdlLog(access);
        log.take(survey.statements(), survey.start(), survey.continuationOn(access, server));
        Catalogue catalogue = new Catalogue(server, selection.tables(), Catalogue.naming(server));
        return new ProvedFileHistory(PinnedSchema.take(catalogue, null, log), log, survey.start()).history(selection);
    }

    private static FileHistory fromDump(Selection selection, List<? extends StoredBinlog> files, Path dump) {
        Schema schema = SchemaDump.read(dump, NameRules.ofAnyServer(false), LogFlavour::dialectOf);
        FilePosition position = SchemaDump.positionOf(dump);
        FileSurvey survey = new FileSurvey(files, position);
        if (!survey.foundSought()) {
            throw new ConfigurationException(dump + " was made at " + position + ", which is no place between"
                    + " transactions in the files, from " + survey.start() + " to " + survey.end()
                    + ". Pass that server's files up to there, under their own names, or name the server instead.");
        }
        requireOneSpelling(schema, survey, dump);
        // No server is asked, since the files hold all that lies before the dump.
        DdlLog log = new DdlLog(new ServerAccess());
        log.take(survey.statements(), survey.start(), survey.end());
        return new ProvedFileHistory(new PinnedSchema(schema, position, position), log, survey.start())
                .history(selection);
    }

    /** A dump does not say whether its server ignores case, unless it has tables that only case sets apart. */
    private static void requireOneSpelling(Schema schema, FileSurvey survey, Path dump) {
        Map<String, TableName> spellings = new HashMap<>();
        for (TableName table : schema.tableNames()) {
            if (spellings.put(Letters.loosely(table.toString()), table) != null) {
                return;
            }
        }
        for (LoggedStatement logged : survey.statements().values()) {
            for (TableName table : logged.involved()) {
                TableName other = spellings.putIfAbsent(Letters.loosely(table.toString()), table);
                if (other != null && !other.equals(table)) {
                    throw new ConfigurationException("Neither the files nor " + dump + " say whether " + table + " and "
                            + other + " are one table. Name the server instead of the dump.");
                }
            }
        }
    }

    private FileHistory history(Selection selection) {
        Schema first = timeline.at(StatementPosition.at(start)).copy();
        if (selection.schemaFile() != null) {
            first.adopt(SchemaDump.read(selection.schemaFile(), first.names(), LogFlavour::dialectOf));
        }
        return new FileHistory(selection.tables()::admits, first, this);
    }

    /** Past the later schema there is nothing to add, since that was all taken in on the way. */
    @Override
    public void fillAfter(Schema schema, LoggedStatement statement, FilePosition transaction) {
        StatementPosition before = now.within(transaction);
        now = before.next();
        if (transaction.compareTo(timeline.pinned().position()) < 0) {
            if (statement.involved().isEmpty()) {
                schema.adopt(timeline.at(now));
            } else {
                schema.adopt(timeline.at(now), statement.involved());
            }
        }
    }
}
