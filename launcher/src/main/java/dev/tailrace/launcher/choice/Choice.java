package dev.tailrace.launcher.choice;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.SchemaListener;
import dev.tailrace.engine.condition.Condition;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The transactions, operations and rows that the flags choose. Tables are left to the reader. For one thread. */
final class Choice {
    private final TransactionWindow window;
    private final Set<ChangeType> operations;
    private final @Nullable RowCondition where;
    private final boolean choosesAllChanges;

    /** @param doubts as for {@link RowCondition} */
    Choice(TransactionWindow window, ChoiceOptions options, Consumer<String> doubts) {
        this.window = window;
        operations = options.operations();
        Condition condition = options.where();
        where = condition == null ? null : new RowCondition(condition, doubts);
        choosesAllChanges = where == null && operations.size() == ChangeType.values().length;
    }

    /** The same transaction, with only the chosen changes. Its DDL is still heard of. */
    CommittedTransaction narrow(CommittedTransaction committed) {
        boolean chosen = window.test(committed.transaction());
        return chosen && choosesAllChanges ? committed : new Narrowed(committed, chosen);
    }

    /** Whether no later change can be chosen. */
    boolean isPassed() {
        return window.isPassed();
    }

    /** To be called at the end, so that a mistyped flag does not pass for an empty answer. */
    void checkFlagsWereMet() {
        window.checkNamedWereFound();
        if (where != null) {
            where.checkFitsSomeTable();
        }
    }

    /** A statement has no row to test, and may have changed any. */
    private boolean chooses(ChangeEvent change) {
        return operations.contains(change.type())
                && (where == null || !(change instanceof RowChange row) || where.chooses(row));
    }

    private final class Narrowed implements CommittedTransaction {
        private final CommittedTransaction whole;
        private final boolean chosen;

        Narrowed(CommittedTransaction whole, boolean chosen) {
            this.whole = whole;
            this.chosen = chosen;
        }

        @Override
        public Transaction transaction() {
            return whole.transaction();
        }

        @Override
        public Boundary decode(ChangeConsumer changes) {
            if (!chosen) {
                return whole.skip(changes);
            }
            return whole.decode(new ChangeConsumer() {
                @Override
                public void accept(ChangeEvent change, int size) {
                    if (chooses(change)) {
                        changes.accept(change, size);
                    }
                }

                @Override
                public void redefine(List<SchemaChange> statement) {
                    changes.redefine(statement);
                }
            });
        }

        @Override
        public Boundary skip(SchemaListener definitions) {
            return whole.skip(definitions);
        }
    }
}
