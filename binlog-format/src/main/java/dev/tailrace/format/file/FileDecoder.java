package dev.tailrace.format.file;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.BinlogDecoder;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.DecoderRequest;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.EventVerifier;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.history.FileHistory;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.transaction.LogContext;
import dev.tailrace.format.transaction.PositionTracker;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.format.transaction.TransactionAssembler;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts the bytes of files through the same steps as a server's stream. */
public final class FileDecoder implements BinlogDecoder, LogContext {
    private final PreparedTransactions prepared = PreparedTransactions.unstored();
    private final Predicate<Transaction> wanted;
    private final TransactionAssembler assembler;

    private String name = "";
    private @Nullable EventFramer framer;
    private @Nullable EventVerifier verifier;
    private boolean stillWritten;
    private long eventEnd;
    private @Nullable GroupSplitter splitter;
    private @Nullable LogFlavour flavour;

    public FileDecoder(DecoderRequest request, ChangeListener listener) {
        Position start = new Position(null, new FilePosition("", 0), "");
        TableHistory history = new FileHistory(request.selection().schemaFile());
        wanted = request.transactions();
        assembler = new TransactionAssembler(
                request.selection(),
                this,
                history,
                prepared,
                new PositionTracker(start, "", this, history, listener),
                listener);
    }

    @Override
    public Dialect writer() {
        return requireNonNull(verifier).dialect();
    }

    @Override
    public FilePosition here() {
        return new FilePosition(name, eventEnd);
    }

    @Override
    public boolean admit(Transaction transaction) {
        return wanted.test(transaction);
    }

    @Override
    public String wayPast(Transaction transaction) {
        return "To read what follows it, pass --start-position " + here() + ".";
    }

    @Override
    public void startFile(String fileName) {
        name = fileName;
        framer = new EventFramer(fileName, this::accept);
        verifier = null;
        stillWritten = false;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        framer().accept(bytes, offset, offset + length);
    }

    private void accept(Event raw) {
        Event event;
        try {
            if (verifier == null) {
                verifier = EventVerifier.atFileStart(raw);
                stillWritten = raw.has(EventFlag.FILE_IN_USE);
            }
            event = verifier.verify(raw);
        } catch (DecodeException e) {
            throw framer().here(e);
        }
        // A relay log goes on in the flavour of its source, and its transactions may span files.
        ServerVersion writer = verifier.dialect().version();
        if (splitter == null || !requireNonNull(flavour).speaks(writer)) {
            flavour = LogFlavour.of(writer);
            splitter = new GroupSplitter(flavour.events(), assembler);
        }
        long offset = framer().offset();
        eventEnd = offset + raw.length();
        splitter.accept(event, name, offset);
    }

    @Override
    public void endFile() {
        EventFramer ended = framer();
        boolean insideTransaction = splitter != null && splitter.hasUnfinishedChanges() && !ended.isRelayLog();
        if (!stillWritten && (verifier == null || ended.isInsideEvent() || insideTransaction)) {
            String where = verifier == null
                    ? "before its first event"
                    : ended.isInsideEvent() ? "inside an event" : "inside a transaction";
            throw ended.here(new DecodeException(
                    "The file is cut short: it ends " + where + ". Copy it from the server again."));
        }
        framer = null;
    }

    private EventFramer framer() {
        if (framer == null) {
            throw new IllegalStateException("Call startFile first.");
        }
        return framer;
    }

    @Override
    public void close() {
        assembler.close();
        prepared.close();
    }
}
