package dev.tailrace.format.file;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.history.FileHistory;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.format.transaction.TransactionAssembler;
import dev.tailrace.format.verification.EventVerifier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts the bytes of files through the same steps as a server's stream. */
public final class FileDecoder implements BinlogDecoder {
    private final PreparedTransactions prepared = PreparedTransactions.unstored();

    private final TransactionAssembler assembler;

    private String name = "";
    private @Nullable EventFramer framer;
    private @Nullable EventVerifier verifier;
    private boolean stillWritten;
    private long eventEnd;
    private @Nullable GroupSplitter splitter;
    private @Nullable LogFlavour flavour;

    public FileDecoder(Selection selection) {
        assembler = new TransactionAssembler(
                selection,
                new FileHistory(selection.schemaFile()),
                prepared,
                () -> requireNonNull(verifier).dialect(),
                transaction -> "To read what follows it, pass --start-position " + here() + ".");
    }

    private FilePosition here() {
        return new FilePosition(name, eventEnd);
    }

    @Override
    public void startFile(String fileName) {
        name = fileName;
        framer = new EventFramer(fileName);
        verifier = null;
        stillWritten = false;
    }

    @Override
    public void feed(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        framer().feed(bytes, offset, length);
    }

    @Override
    public @Nullable CommittedTransaction next() {
        while (assembler.ended() == null) {
            Event raw = framer == null ? null : framer.next();
            if (raw == null) {
                return null;
            }
            accept(raw);
        }
        return assembler.take(outcome -> new Boundary(new Position(null, here(), ""), List.of(), outcome.statements()));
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
