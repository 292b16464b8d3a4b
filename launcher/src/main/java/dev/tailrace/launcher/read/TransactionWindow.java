package dev.tailrace.launcher.read;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Chooses transactions by time, position and GTID. A start is inclusive and a stop is not. For one thread. */
public final class TransactionWindow implements Predicate<Transaction> {
    private final List<String> files = new ArrayList<>();
    private Predicate<Transaction> chosen = any -> true;
    private Predicate<Transaction> beyondStop = any -> false;
    private boolean passed;

    public TransactionWindow(List<BinlogInput> inputs) {
        for (BinlogInput input : inputs) {
            files.add(input.name());
        }
    }

    public void startAt(Instant time) {
        chosen = chosen.and(transaction -> !isBefore(transaction, time));
    }

    /** Reading goes on past it, because the times in a log need not be in order. */
    public void stopAt(Instant time) {
        chosen = chosen.and(transaction -> isBefore(transaction, time));
    }

    /** @param position {@code file:offset}, or an offset in the first file */
    public void startAt(String position) {
        FilePosition start = parse(position, files.get(0));
        chosen = chosen.and(transaction -> !isBefore(transaction, start));
    }

    /** @param position {@code file:offset}, or an offset in the last file */
    public void stopAt(String position) {
        FilePosition stop = parse(position, files.get(files.size() - 1));
        beyondStop = transaction -> !isBefore(transaction, stop);
    }

    public void include(GtidPosition gtids) {
        chosen = chosen.and(transaction -> isIn(transaction, gtids));
    }

    public void exclude(GtidPosition gtids) {
        chosen = chosen.and(transaction -> !isIn(transaction, gtids));
    }

    @Override
    public boolean test(Transaction transaction) {
        passed |= beyondStop.test(transaction);
        return !passed && chosen.test(transaction);
    }

    /** Whether no later transaction can be chosen. */
    boolean isPassed() {
        return passed;
    }

    private FilePosition parse(String text, String defaultFile) {
        FilePosition position = FilePosition.parse(text.contains(":") ? text : defaultFile + ":" + text);
        if (!files.contains(position.file())) {
            throw new IllegalArgumentException(
                    position.file() + " is not among the files to read: " + String.join(", ", files) + ".");
        }
        return position;
    }

    /** Files count in the order given. One that is not listed came later, by following the last. */
    private boolean isBefore(Transaction transaction, FilePosition bound) {
        FilePosition position = transaction.position();
        if (position.file().equals(bound.file())) {
            return position.offset() < bound.offset();
        }
        return files.subList(0, files.indexOf(bound.file())).contains(position.file());
    }

    private static boolean isBefore(Transaction transaction, Instant time) {
        return Instant.ofEpochSecond(transaction.commitTime()).isBefore(time);
    }

    private static boolean isIn(Transaction transaction, GtidPosition gtids) {
        Gtid gtid = transaction.gtid();
        return gtid != null && gtids.contains(gtid);
    }
}
