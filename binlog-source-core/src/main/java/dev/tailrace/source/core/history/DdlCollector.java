package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.group.Control;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.history.LoggedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks the committed statements that change a schema out of a log's groups. */
final class DdlCollector implements GroupListener {
    private final Supplier<Dialect> writer;
    private final BiConsumer<StatementPosition, LoggedStatement> committed;
    private final List<LoggedStatement> uncommitted = new ArrayList<>();
    private @Nullable Transaction current;
    private @Nullable Gtid lastGtid;
    private boolean amongRows;

    DdlCollector(Supplier<Dialect> writer, BiConsumer<StatementPosition, LoggedStatement> committed) {
        this.writer = writer;
        this.committed = committed;
    }

    /** That of the last whole group. */
    @Nullable
    Gtid lastGtid() {
        return lastGtid;
    }

    @Override
    public void onBegin(Transaction transaction) {
        current = transaction;
        uncommitted.clear();
        amongRows = false;
    }

    @Override
    public void onStatementInTransaction() {
        amongRows = true;
    }

    @Override
    public void onEvent(Event event) {
        if (event.type() == EventType.QUERY && Control.of(event) == null) {
            QueryEvent query = QueryEvent.parse(event, writer.get());
            LoggedStatement logged = LoggedStatement.read(
                    amongRows ? query.inTransaction() : query,
                    writer.get(),
                    requireNonNull(current).position());
            if (logged.changesSchema()) {
                uncommitted.add(logged.abridged());
            }
        }
    }

    @Override
    public void onEnd() {
        lastGtid = requireNonNull(current).gtid();
        for (int i = 0; i < uncommitted.size(); i++) {
            committed.accept(new StatementPosition(current.position(), i), uncommitted.get(i));
        }
    }
}
