package dev.tailrace.launcher.choice;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.source.Start;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses transactions by time, position and GTID. A start is inclusive and a stop is not. For one thread. */
final class TransactionWindow implements Predicate<Transaction> {
    private static final Pattern FILE_POSITION = Pattern.compile(".*\\.\\d{6,}:\\d+");

    private final List<String> files;
    private final Set<String> named = new LinkedHashSet<>();
    private final Set<String> found = new HashSet<>();
    private final List<Predicate<Transaction>> tests = new ArrayList<>();
    private @Nullable Start start;
    private @Nullable FilePosition stop;
    private boolean passed;

    /** @param files the names of those to read, or none for a server */
    TransactionWindow(List<String> files) {
        this.files = List.copyOf(files);
    }

    void startAt(Instant time) {
        start = new Start.AtTime(time);
        tests.add(transaction -> !isBefore(transaction, time));
    }

    /** Reading goes on past it, because the times in a log need not be in order. */
    void stopAt(Instant time) {
        tests.add(transaction -> isBefore(transaction, time));
    }

    /** @param position {@code file:offset}, or an offset in the first file */
    void startAt(String position) {
        FilePosition first = parse(position, 0);
        start = new Start.AtOffset(first);
        // A server begins there by itself, and its files are not the same after a failover.
        if (!files.isEmpty()) {
            tests.add(transaction -> !isBefore(transaction, first));
        }
    }

    /** @param position {@code file:offset}, or an offset in the last file */
    void stopAt(String position) {
        stop = parse(position, files.size() - 1);
    }

    void include(GtidPosition gtids) {
        tests.add(transaction -> isIn(transaction, gtids));
    }

    void exclude(GtidPosition gtids) {
        tests.add(transaction -> !isIn(transaction, gtids));
    }

    /** @param id as {@link Transaction#id} */
    void name(String id) {
        String text = id.strip();
        named.add((FILE_POSITION.matcher(text).matches() ? FilePosition.parse(text) : Gtid.parse(text)).toString());
    }

    /** Where a server's log is to be read from. With no flag at all, one that is followed is read from now. */
    Start start(boolean follows) {
        if (start != null) {
            return start;
        }
        return follows && isOpen() ? new Start.Latest() : new Start.Earliest();
    }

    /** Whether it chooses every transaction. */
    boolean isOpen() {
        return tests.isEmpty() && named.isEmpty() && start == null && stop == null;
    }

    @Override
    public boolean test(Transaction transaction) {
        passed |= stop != null && !isBefore(transaction, stop);
        if (passed) {
            return false;
        }
        for (int i = 0; i < tests.size(); i++) {
            if (!tests.get(i).test(transaction)) {
                return false;
            }
        }
        return named.isEmpty()
                || isNamed(transaction.id())
                || isNamed(transaction.position().toString());
    }

    /** Whether no later transaction can be chosen. */
    boolean isPassed() {
        return passed;
    }

    /** To be called at the end, since printing nothing would suggest that the transaction changed nothing. */
    void checkNamedWereFound() {
        for (String id : named) {
            if (!found.contains(id)) {
                throw new TailraceException("The transaction " + id + " is not in the part of the binlog that was"
                        + " read. Check the GTID and the other flags, or pass the file that holds it.");
            }
        }
    }

    private boolean isNamed(String id) {
        boolean isNamed = named.contains(id);
        if (isNamed) {
            found.add(id);
        }
        return isNamed;
    }

    private FilePosition parse(String text, int defaultFile) {
        if (files.isEmpty()) {
            return FilePosition.parse(text);
        }
        FilePosition position = FilePosition.parse(text.contains(":") ? text : files.get(defaultFile) + ":" + text);
        if (!files.contains(position.file())) {
            throw new IllegalArgumentException(
                    position.file() + " is not among the files to read: " + String.join(", ", files) + ".");
        }
        return position;
    }

    /** Files count in the order given. One that is not listed came later, by following the last. */
    private boolean isBefore(Transaction transaction, FilePosition bound) {
        FilePosition position = transaction.position();
        if (files.isEmpty() || position.file().equals(bound.file())) {
            return position.compareTo(bound) < 0;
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
