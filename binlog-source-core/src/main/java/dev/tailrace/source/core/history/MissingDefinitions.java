package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.state.Schema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the definitions that a history lacks, from one server.
 *
 * <p>A new history's seed is exact at the end of the log. A reader that starts far behind holds it back until it gets
 * there, or until it meets a table that the log has not defined. Only then is the log between the two searched for DDL.
 */
final class MissingDefinitions {
    private static final long SHORT_STRETCH = 1 << 20;

    private final Schema schema;
    private final DefinitionRecovery recovery;

    /** Null once it has been taken in. */
    private @Nullable Timeline seed;
    /** Kept only with the seed, because the log that it needs may be purged after that. */
    private @Nullable Timeline fromOldestFile;

    MissingDefinitions(Schema schema, DefinitionRecovery recovery, @Nullable Timeline seed) {
        this.schema = schema;
        this.recovery = recovery;
        this.seed = seed;
    }

    /** The seed, until it has been taken in. */
    @Nullable
    PinnedSchema seed() {
        return seed == null ? null : seed.pinned();
    }

    /** Whether there may be tables of which only the seed knows. */
    boolean awaitsSeed() {
        return seed != null && !seed.hasFilled();
    }

    /** Fills in all that the seed knows of this moment, which takes a search of the log up to it. */
    void fillFromSeed(StatementPosition now) {
        requireNonNull(seed).fill(schema, now, List.of());
    }

    /** Takes the seed in at once if that is cheap. */
    void standsAt(FilePosition boundary) {
        if (seed != null) {
            FilePosition end = seed.pinned().position();
            seedFrom(new FilePosition(end.file(), Math.max(0, end.offset() - SHORT_STRETCH)), boundary);
        }
    }

    void reached(FilePosition boundary) {
        if (seed != null) {
            seedFrom(seed.pinned().position(), boundary);
        }
    }

    private void seedFrom(FilePosition earliest, FilePosition here) {
        if (here.compareTo(earliest) >= 0) {
            schema.adopt(requireNonNull(seed).at(StatementPosition.at(here)));
            seed = null;
            fromOldestFile = null;
        }
    }

    /** Tries one source after another for a table, until it is {@code usable}. Returns why those failed that did. */
    Set<String> fill(TableName table, StatementPosition now, BooleanSupplier usable) {
        Set<String> reasons = new LinkedHashSet<>(List.of(schema.table(table).unknownReason()));
        for (Supplier<Timeline> next : sourcesFor(List.of(table), now, true)) {
            Timeline source = next.get();
            source.fill(schema, now, List.of(table));
            if (usable.getAsBoolean()) {
                break;
            }
            reasons.add(source.at(now).table(table).unknownReason());
            reasons.add(schema.table(table).unknownReason());
        }
        return reasons;
    }

    /** A statement can be followed once the table before it is known, and need not be if the table after it is. */
    void fillAfter(
            LoggedStatement logged, List<TableName> admitted, StatementPosition before, StatementPosition after) {
        List<TableName> unknown = new ArrayList<>(admitted);
        Iterator<Supplier<Timeline>> sources = sourcesFor(unknown, after, false).iterator();
        Predicate<TableName> known = table -> !schema.lacksDefinition(table);
        // Filtered tables are worth no search of the log, but they may yet be renamed or copied.
        if (seed != null && seed.hasFilled() && !logged.involved().stream().allMatch(known)) {
            seed.fillAfter(schema, logged, before, after);
        }
        unknown.removeIf(known);
        while (!unknown.isEmpty() && sources.hasNext()) {
            sources.next().get().fillAfter(schema, logged, before, after);
            unknown.removeIf(known);
        }
    }

    /** What today's catalogue makes of the tables at a moment. One is unknown if DDL since then cannot be undone. */
    Schema catalogueAt(StatementPosition now, List<TableName> tables) {
        return recovery.of(tables, now).at(now);
    }

    /** Cheapest first. The whole log is worth reading only where the alternative is to stop. */
    private List<Supplier<Timeline>> sourcesFor(List<TableName> tables, StatementPosition now, boolean atAnyCost) {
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
}
