package dev.tailrace.sql.undo;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.ForeignKey.Action;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.TableFacts;
import dev.tailrace.domain.table.TableFacts.Storage;
import dev.tailrace.domain.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an undo will do and what it cannot, in sentences that may hold any of the user's names. */
public final class UndoPlan {
    /** The rows that go back to one table, by what the script does to them. */
    public record Rows(TableName table, long inserts, long updates, long deletes) {
        Rows plus(Rows other) {
            return new Rows(table, inserts + other.inserts, updates + other.updates, deletes + other.deletes);
        }

        long of(String statement) {
            return switch (statement) {
                case "INSERT" -> inserts;
                case "UPDATE" -> updates;
                default -> deletes;
            };
        }
    }

    /** @param harmlessDdl the chosen DDL events that lost nothing */
    record Span(long transactions, long firstTime, long lastTime, long harmlessDdl) {}

    private final List<Trail> transactional = new ArrayList<>();
    private final List<Trail> afterCommit = new ArrayList<>();
    private final Map<TableName, Rows> rows =
            new TreeMap<>(Comparator.comparing(TableName::database).thenComparing(TableName::table));
    private final Set<Link> links = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<TableName> withUnknownTriggers = new ArrayList<>();
    private final Gaps gaps;
    private final Span span;
    private final boolean partial;
    private boolean triggersFire;

    UndoPlan(
            List<Trail> trails,
            Map<TableName, TableFacts> facts,
            Function<TableName, @Nullable String> whyUnwatched,
            Gaps gaps,
            Span span,
            boolean partial) {
        this.partial = partial;
        this.gaps = gaps;
        this.span = span;
        for (Trail trail : trails) {
            TableFacts known = facts.get(trail.name());
            if (known != null && known.storage() == Storage.SEQUENCE) {
                notes.add("The sequence " + trail.name() + " is not wound back.");
            } else if (trail.rows() > 0 && trail.loss() != null) {
                gaps.add(String.format(
                        Locale.ROOT,
                        "Changes of %s (%,d) have no place to go back to: %s.",
                        trail.logged().name(),
                        trail.rows(),
                        trail.loss()));
            } else if (trail.rows() > 0) {
                include(trail, known);
                noteKeys(trail, known, whyUnwatched);
            }
        }
        rows.values().forEach(each -> noteTriggers(each, facts.get(each.table())));
        if (partial && (triggersFire || !withUnknownTriggers.isEmpty())) {
            gaps.add("If triggers leave a row other than it was, that is accepted.");
        }
        if (span.harmlessDdl > 0) {
            notes.add("The chosen changes include DDL that lost no data. It is not taken back.");
        }
    }

    private void include(Trail trail, @Nullable TableFacts known) {
        TableName name = trail.name();
        rows.merge(
                name,
                new Rows(
                        name,
                        trail.rows(ChangeType.DELETE),
                        trail.rows(ChangeType.UPDATE),
                        trail.rows(ChangeType.INSERT)),
                Rows::plus);
        trail.doubts().forEach(doubt -> gaps.add("Rows of " + name + " may not go back as they were: " + doubt + "."));
        if (trail.rows(ChangeType.INSERT) > 0) {
            trail.today()
                    .uncheckable()
                    .forEach(column -> notes.add(
                            "Rows of " + name + " are deleted whatever they hold in the later column " + column + "."));
        }
        if (!trail.logged().name().equals(name)) {
            notes.add(trail.logged().name() + " is now called " + name + ".");
        }
        if (known != null && known.storage() == Storage.NOT_TRANSACTIONAL) {
            afterCommit.add(trail);
            gaps.add(name
                    + " has no transactions, so its rows go back one by one after all others, and may stop halfway.");
        } else {
            transactional.add(trail);
        }
    }

    private void noteKeys(Trail trail, @Nullable TableFacts known, Function<TableName, @Nullable String> whyUnwatched) {
        List<ForeignKey> own = trail.today().target().details().foreignKeys();
        // A parent may have been renamed since the table's last rows, so the server's word comes first.
        for (ForeignKey key :
                known != null ? known.parents() : Objects.requireNonNullElse(own, List.<ForeignKey>of())) {
            links.add(new Link(trail.name(), key));
        }
        for (Reference reference : known == null ? List.<Reference>of() : known.children()) {
            ForeignKey key = reference.key();
            links.add(new Link(reference.childName(), key));
            boolean deleted = trail.rows(ChangeType.DELETE) > 0 && acts(key.onDelete());
            boolean updated = acts(key.onUpdate())
                    && trail.today().loggedAs(key.parentColumns()).stream().anyMatch(trail::wasUpdated);
            String why = whyUnwatched.apply(reference.childName());
            if ((deleted || updated) && why != null) {
                gaps.add("A foreign key may have carried changes of " + trail.name() + " on to " + reference.childName()
                        + ", " + why + ".");
            }
        }
    }

    private static boolean acts(Action action) {
        return action == Action.CASCADE || action == Action.SET_NULL;
    }

    private void noteTriggers(Rows table, @Nullable TableFacts known) {
        List<TableFacts.Trigger> triggers = known == null ? null : known.triggers();
        if (triggers == null) {
            withUnknownTriggers.add(table.table());
            notes.add(
                    "Not all triggers could be looked up: that takes a server, and the TRIGGER privilege. The script begins by listing any.");
            return;
        }
        for (TableFacts.Trigger trigger : triggers) {
            if (table.of(trigger.event()) > 0) {
                triggersFire = true;
                notes.add("The trigger " + trigger.name() + " will fire for each " + trigger.event() + " on "
                        + table.table() + ".");
            }
        }
    }

    /** What cannot be taken back whole. */
    public List<String> gaps() {
        return gaps.sentences();
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    /** The time span, the rows by table, and what else the user should know. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "Takes back changes of %,d %s, committed from %s to %s:",
                span.transactions,
                span.transactions == 1 ? "transaction" : "transactions",
                Instant.ofEpochSecond(span.firstTime),
                Instant.ofEpochSecond(span.lastTime)));
        for (Rows each : rows.values()) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %s: %,d to insert again, %,d to change back, %,d to delete",
                    each.table,
                    each.inserts,
                    each.updates,
                    each.deletes));
        }
        lines.addAll(notes);
        return lines;
    }

    boolean isPartial() {
        return partial;
    }

    /** Whether the script needs {@link ResultChecks}. */
    boolean checksResult() {
        return triggersFire && !partial;
    }

    /** The events of the triggers that would fire. */
    List<String> statementsOn(TableName table) {
        Rows of = requireNonNull(rows.get(table));
        return Stream.of("INSERT", "UPDATE", "DELETE")
                .filter(each -> of.of(each) > 0)
                .toList();
    }

    List<Trail> transactional() {
        return transactional;
    }

    List<Trail> afterCommit() {
        return afterCommit;
    }

    Set<Link> links() {
        return links;
    }

    List<TableName> withUnknownTriggers() {
        return withUnknownTriggers;
    }
}
