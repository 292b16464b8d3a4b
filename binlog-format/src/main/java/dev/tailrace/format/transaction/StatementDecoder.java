package dev.tailrace.format.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.SchemaListener;
import dev.tailrace.domain.table.NamedTables;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.group.Control;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.history.StatementEffect.Target;
import dev.tailrace.format.history.StatementText;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Passes each committed statement to the table history, and reports it as DDL, a TRUNCATE or a STATEMENT. */
final class StatementDecoder {
    private static final int EVENT_OVERHEAD = 256;
    private static final int BYTES_PER_COLUMN = 160;

    /** Another server's log may not need such an event, so it must not move the indexes by which repeats are known. */
    private static final long UNLOGGED_INDEX = -1;

    private final Selection selection;
    private final TableHistory history;
    private final MappedTables tables;
    private final ChangeCounter counter;
    private final Supplier<Dialect> writer;
    private final ContextEvents context = new ContextEvents();
    private SchemaListener definitions = statement -> {};

    StatementDecoder(
            Selection selection,
            TableHistory history,
            MappedTables tables,
            ChangeCounter counter,
            Supplier<Dialect> writer) {
        this.selection = selection;
        this.history = history;
        this.tables = tables;
        this.counter = counter;
        this.writer = writer;
    }

    void startTransaction(SchemaListener listener) {
        definitions = listener;
    }

    /**
     * Takes a statement, or the context that is logged ahead of one.
     *
     * @param changes null to report nothing
     * @return what it did, if it is a statement and not transaction control
     */
    @Nullable
    StatementEffect accept(
            Event event,
            Transaction transaction,
            @Nullable ChangeConsumer changes,
            Rollbacks rollbacks,
            boolean amongRows) {
        if (event.type() != EventType.QUERY && event.type() != EventType.EXECUTE_LOAD_QUERY) {
            if (changes != null && delivers()) {
                context.accept(event, writer.get());
            }
            return null;
        }
        QueryEvent query = QueryEvent.parse(event, writer.get());
        StatementEffect effect = null;
        if (Control.of(event) == null) {
            effect = history.apply(amongRows ? query.inTransaction() : query, writer.get(), transaction.position());
            follow(effect);
            if (changes != null) {
                report(effect, query, transaction, changes);
            }
        } else if (changes != null && delivers() && rollbacks.coverStatements()) {
            // Only the rollback itself can tell a consumer what became of the statements before it.
            reportData(new String(query.sql(), UTF_8), true, query, transaction, changes);
        }
        context.clear();
        return effect;
    }

    void follow(StatementEffect effect) {
        effect.stale().forEach(tables::forget);
        if (effect.kind() == StatementKind.DDL || effect.kind() == StatementKind.TRUNCATE) {
            definitions.redefine(effect.targets().stream().map(Target::change).toList());
        }
    }

    /** Reports DDL that the log left out, and that came before these rows. */
    void reportUnlogged(StatementEffect effect, Event rows, Transaction transaction, ChangeConsumer changes) {
        follow(effect);
        if (effect.targets().isEmpty()) {
            return;
        }
        Target target = effect.targets().get(0);
        changes.accept(
                new StatementChange(
                        ChangeType.DDL,
                        target.database(),
                        target.table(),
                        effect.text(),
                        target.definition(),
                        StatementContext.NONE,
                        transaction,
                        rows.timestamp(),
                        UNLOGGED_INDEX,
                        false,
                        target.change()),
                EVENT_OVERHEAD + rows.length());
    }

    private void report(StatementEffect effect, QueryEvent query, Transaction transaction, ChangeConsumer changes) {
        switch (effect.kind()) {
            case DDL -> reportTargets(ChangeType.DDL, effect, query, transaction, changes);
            case TRUNCATE -> {
                if (!effect.certain() && admitsAny(effect)) {
                    throw mayBeTemporary(effect);
                }
                reportTargets(ChangeType.TRUNCATE, effect, query, transaction, changes);
            }
            case DATA -> {
                boolean admitted = !effect.certain() || admitsAny(effect);
                if (admitted && !delivers()) {
                    throw loggedAsStatement(effect);
                }
                reportData(effect.text(), admitted, query, transaction, changes);
            }
            case NONE -> {}
        }
    }

    private void reportTargets(
            ChangeType type,
            StatementEffect effect,
            QueryEvent query,
            Transaction transaction,
            ChangeConsumer changes) {
        StatementContext session = StatementContext.of(StatementText.sessionOf(query, writer.get()));
        for (Target target : effect.targets()) {
            long index = counter.nextIndex(new TableName(target.database(), Objects.toString(target.table(), "")));
            if (admits(target, effect)) {
                SchemaChange change = asSinkSeesIt(target, effect);
                int size = query.sql().length + sizeOf(change.before()) + sizeOf(change.after());
                changes.accept(
                        new StatementChange(
                                type,
                                target.database(),
                                target.table(),
                                effect.text(),
                                target.definition(),
                                session,
                                transaction,
                                query.header().timestamp(),
                                index,
                                false,
                                change),
                        size + EVENT_OVERHEAD);
            }
        }
    }

    /** A table that crosses the filter brings rows that the sink has not seen, or takes them away. */
    private SchemaChange asSinkSeesIt(Target target, StatementEffect effect) {
        SchemaChange change = target.change();
        TableName from = change.oldName();
        TableName to = change.newName();
        if (change.kind() != SchemaChange.Kind.RENAME_TABLE || from == null || to == null) {
            return change;
        }
        return admits(Subject.of(from), effect) && admits(Subject.of(to), effect)
                ? change
                : change.with(RowEffect.ROWS_ADDED_OR_REMOVED);
    }

    private static int sizeOf(@Nullable Table table) {
        return table == null ? 0 : BYTES_PER_COLUMN * table.columns().size();
    }

    /** A filtered statement is counted too, so that the index of the next does not depend on the filter. */
    private void reportData(
            String text, boolean admitted, QueryEvent query, Transaction transaction, ChangeConsumer changes) {
        long index = counter.nextIndex(new TableName(query.database(), ""));
        if (admitted) {
            changes.accept(
                    new StatementChange(
                            ChangeType.STATEMENT,
                            query.database().isEmpty() ? null : query.database(),
                            null,
                            text,
                            null,
                            context.toContext(),
                            transaction,
                            query.header().timestamp(),
                            index,
                            false),
                    text.length() + context.size() + EVENT_OVERHEAD);
        }
    }

    private boolean admitsAny(StatementEffect effect) {
        return effect.targets().stream().anyMatch(target -> admits(target, effect));
    }

    private boolean admits(Target target, StatementEffect effect) {
        return admits(new Subject(target.database(), target.table()), effect);
    }

    private boolean admits(Subject subject, StatementEffect effect) {
        TableName table = subject.tableName();
        TableFilter filter = selection.tables();
        boolean admitted = table == null ? filter.admitsAnyIn(subject.database()) : filter.admits(table);
        if (!admitted || !(filter instanceof NamedTables named)) {
            return admitted;
        }
        Subject spelled = table == null
                ? new Subject(named.spellingOf(subject.database()), null)
                : Subject.of(named.spellingOf(table));
        return effect.namesakes().means(spelled, subject);
    }

    private boolean delivers() {
        return selection.statements() == Selection.Statements.DELIVER;
    }

    private static DecodeException mayBeTemporary(StatementEffect effect) {
        return new DecodeException(
                "A TRUNCATE of " + namesIn(effect) + " may have emptied a temporary table of the same"
                        + " name instead, and the log does not say which. Skip it, and if the real table was emptied, empty its"
                        + " copy too. Sessions with binlog_format=ROW do not log what they do to temporary tables.");
    }

    /** The text stays out of the message, because it holds the data. */
    private DecodeException loggedAsStatement(StatementEffect effect) {
        String names = namesIn(effect);
        String remedy = effect.neverAsRows()
                ? "MariaDB logs every write to that table so, whatever binlog_format says, because it is system-versioned"
                        + " by transaction id. Exclude the table, or version it by TIMESTAMP(6) columns."
                : "Set binlog_format=ROW on the server and in every session.";
        return new DecodeException("A change" + (names.isEmpty() ? "" : " to " + names)
                + " was logged as a statement, so the log does not have its rows. "
                + (effect.distrust().isEmpty()
                        ? ""
                        : "It may have written any table, because " + effect.distrust() + ". ")
                + remedy
                + (selection.rules().keepSecrets()
                        ? ""
                        : " To deliver this change, set 'statements = deliver' on the sink, "
                                + "which then receives it as a STATEMENT event."));
    }

    private static String namesIn(StatementEffect effect) {
        return effect.targets().stream()
                .map(target -> target.database() + (target.table() == null ? "" : "." + target.table()))
                .collect(Collectors.joining(", "));
    }
}
