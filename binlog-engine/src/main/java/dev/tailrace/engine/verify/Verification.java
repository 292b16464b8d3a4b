package dev.tailrace.engine.verify;

import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Compares a mirror with its source, without locks and while both are written to.
 *
 * <p>An attempt reads the mirror's checkpoint, and streams the binlog from there with a copy of the tables merged in. That
 * shows every state that each row has had since the checkpoint. Meanwhile it reads the mirror, which must hold one of those
 * states. Both sides go to disk as {@link Sighting}s, and are joined by the hash of their keys.
 *
 * <p>DDL, cascades and partial row images can leave a {@link Doubt}. Further attempts then take up only what is unsettled, and
 * read the mirror only once it has passed the source's copy, from where on the states are known whole.
 *
 * <p>The source is read, and the rules are applied, by the same code as for the sink, so a fault there may not show.
 */
public final class Verification {
    static final Comparator<TableName> BY_NAME =
            Comparator.comparing(TableName::database).thenComparing(TableName::table);

    private static final int MOST_ATTEMPTS = 4;

    /**
     * @param tables in the order of their names
     * @param server the one that was read last
     * @param position where its stream ended
     * @param sawWrites whether the sink's tables have changed since the mirror's checkpoint
     */
    public record Result(List<TableReport> tables, ServerSettings server, Position position, boolean sawWrites) {
        public boolean isEqual() {
            return tables.stream().allMatch(table -> table.verdict() == TableReport.Verdict.EQUAL);
        }
    }

    private final MirroredSource mirrored;
    private final MirrorWatch watch;
    private final VerifyProgress progress;

    public Verification(MirroredSource mirrored, VerifyProgress progress) {
        this.mirrored = mirrored;
        this.progress = progress;
        watch = new MirrorWatch(mirrored);
    }

    /** @param tables those of the sink's tables to compare */
    public Result run(TableFilter tables) {
        Map<TableName, TableReport> reports = new TreeMap<>(BY_NAME);
        Map<TableName, TableReport> unsettled = Map.of();
        boolean sawWrites = false;
        for (int attempts = 1; ; attempts++) {
            Result last = attempt(attempts == 1 ? tables : new TheseTables(unsettled.keySet()), unsettled);
            reports.keySet().removeAll(unsettled.keySet());
            last.tables.forEach(table -> reports.put(table.name(), table));
            sawWrites |= last.sawWrites;
            unsettled = last.tables.stream()
                    .filter(table -> table.doubt != null)
                    .collect(Collectors.toMap(TableReport::name, table -> table));
            progress.begin("waiting for the mirror");
            if (unsettled.isEmpty()
                    || attempts == MOST_ATTEMPTS
                    || !watch.await(last.position, unsettled::containsKey)) {
                return new Result(List.copyOf(reports.values()), last.server, last.position, sawWrites);
            }
        }
    }

    private Result attempt(TableFilter chosen, Map<TableName, TableReport> unsettled) {
        Path folder = mirrored.selection().spillFolder();
        MirrorWatch.Standing before = watch.now();
        Comparisons tables = new Comparisons(mirrored, before, chosen, unsettled);
        try (SightingSpool ofMirror = new SightingSpool(folder, 0);
                SightingSpool ofSource = new SightingSpool(folder, 0)) {
            SourceSide source;
            MirrorWatch.Standing after;
            try (MirrorSide mirror = new MirrorSide(mirrored, ofMirror, progress);
                    ChangeStream stream =
                            mirrored.open(before.checkpoint(), before.position(), chosen, tables.rules());
                    ChangeStream.Reading reading = stream.connect(before.position(), null)) {
                progress.begin("reading the binlog from the mirror's position");
                source = new SourceSide(mirrored, reading, before.position(), tables, ofSource, mirror, progress);
                source.copyTables();
                progress.begin("reading the mirror");
                mirror.await(source::keepUp);
                after = watch.now();
                source.readUpTo(after.position());
                // Where DDL commits by itself, a mirror can have a statement before it has the position.
                source.readUpTo(mirrored.endOf(source.server()));
            }
            new SightingJoin(tables.beginReports(after), folder, SightingJoin.USUAL_BYTES_AT_ONCE)
                    .run(ofMirror, ofSource, done -> progress.reach("comparing", done, SightingSpool.BUCKETS));
            return new Result(tables.reports(), source.server(), source.position(), source.sawWrites());
        }
    }
}
