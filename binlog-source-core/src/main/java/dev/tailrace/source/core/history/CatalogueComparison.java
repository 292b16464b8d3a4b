package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Difference;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.source.core.history.Descriptions.Description;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the history's definition of a table against the catalogue. For a reader that is behind, the statements still to
 * come are applied to it first.
 */
final class CatalogueComparison {
    private final Schema history;
    private final DdlLog log;
    private final Descriptions descriptions;
    private final DetailsConfirmation details;
    /** Of the versions that looking ahead has passed through, so that each is worked out once. */
    private Map<Lineage.Version, Outcome> foreseen = new HashMap<>();

    private FilePosition foreseenTo = new FilePosition("", 0);

    /**
     * @param difference null if the catalogue no longer tells, as of a table that has been dropped
     * @param until it holds for the rows that were logged before this
     * @param ddlAhead whether the log has statements about the table that are still to be read
     * @param denied whether the table is still there, and the account may not have it described
     */
    record Outcome(@Nullable Difference difference, FilePosition until, boolean ddlAhead, boolean denied) {
        Outcome(@Nullable Difference difference, FilePosition until, boolean ddlAhead) {
            this(difference, until, ddlAhead, false);
        }
    }

    CatalogueComparison(Schema history, DdlLog log, Descriptions descriptions) {
        this.history = history;
        this.log = log;
        this.descriptions = descriptions;
        details = new DetailsConfirmation(history, log);
    }

    /**
     * If the layouts agree as they stand, this also brings the history's details into line with the server's.
     *
     * @param table as the log spells it with rows. The history must have its definition.
     */
    Outcome of(TableName table, StatementPosition now) {
        DeclaredTable ours = requireNonNull(history.table(table).definition());
        if (!foreseen.isEmpty() && now.transaction().compareTo(foreseenTo) >= 0) {
            foreseen = new HashMap<>();
        }
        Outcome known = foreseen.isEmpty() ? null : foreseen.get(new Lineage.Version(table, ours));
        if (known != null && now.transaction().compareTo(known.until) < 0) {
            return known;
        }
        Description first = descriptions.after(now.transaction(), table);
        if (!agree(ours, first)) {
            return lookAhead(new Lineage(history, log, table, now), Map.of(table, first));
        }
        details.confirm(table, first, now);
        return new Outcome(Difference.NONE, first.askedAt(), false);
    }

    /** For a table whose rows describe themselves, so that a difference in its layout is no matter. */
    void confirmDetails(TableName table, StatementPosition now) {
        Description answer = descriptions.after(now.transaction(), table);
        if (agree(requireNonNull(history.table(table).definition()), answer)) {
            details.confirm(table, answer, now);
        }
    }

    /** DDL can fall between a question and its answer. So the log is followed past each answer, until none has. */
    private Outcome lookAhead(Lineage lineage, Map<TableName, Description> first) {
        boolean ddlAhead = false;
        for (Map<TableName, Description> answers = first; ; answers = descriptions.now(lineage.heirs())) {
            Description any = answers.values().iterator().next();
            boolean moved = lineage.followTo(any.answeredAt().get());
            ddlAhead |= moved;
            if (lineage.isContradicted()) {
                return new Outcome(Difference.UNLOGGED, any.askedAt(), true);
            }
            if (lineage.heirs().isEmpty()) {
                return foresee(lineage.versions(), new Outcome(null, any.askedAt(), true));
            }
            List<Lineage.Version> confirmed = confirmedBy(answers, lineage);
            if (!confirmed.isEmpty()) {
                return foresee(confirmed, new Outcome(Difference.NONE, any.askedAt(), ddlAhead));
            }
            if (!moved) {
                Description own = answers.get(lineage.versions().get(0).name());
                return new Outcome(
                        worstDifference(answers, lineage), any.askedAt(), ddlAhead, own != null && own.denied());
            }
        }
    }

    /** The versions that lead up to what the server says of every heir. */
    private static List<Lineage.Version> confirmedBy(Map<TableName, Description> answers, Lineage lineage) {
        List<Lineage.Version> versions = lineage.versions();
        Set<TableName> unconfirmed = new HashSet<>(lineage.heirs());
        for (int last = versions.size() - 1; last >= 0; last--) {
            Lineage.Version version = versions.get(last);
            Description answer = answers.get(version.name());
            if (answer != null
                    && agree(version.definition(), answer)
                    && unconfirmed.remove(version.name())
                    && unconfirmed.isEmpty()) {
                return versions.subList(0, last + 1);
            }
        }
        return List.of();
    }

    private static @Nullable Difference worstDifference(Map<TableName, Description> answers, Lineage lineage) {
        List<Difference> differences = new ArrayList<>();
        answers.forEach((heir, answer) -> {
            if (answer.definition() != null) {
                differences.add(Difference.between(lineage.definitionOf(heir), answer.definition()));
            }
        });
        return differences.isEmpty() ? null : Collections.max(differences);
    }

    private Outcome foresee(List<Lineage.Version> versions, Outcome outcome) {
        versions.forEach(version -> foreseen.put(version, outcome));
        foreseenTo = Collections.max(List.of(foreseenTo, outcome.until));
        return outcome;
    }

    @SuppressWarnings("ReferenceEquality") // Only a short cut.
    private static boolean agree(DeclaredTable ours, Description answer) {
        DeclaredTable servers = answer.definition();
        return servers == ours || (servers != null && Difference.between(ours, servers) == Difference.NONE);
    }
}
