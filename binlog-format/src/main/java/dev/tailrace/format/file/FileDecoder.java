package dev.tailrace.format.file;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.format.history.FileHistory;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.format.transaction.TransactionAssembler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the bytes of files through the same steps as a server's stream. */
public final class FileDecoder implements BinlogDecoder {
    private final PreparedTransactions prepared = PreparedTransactions.unstored();

    private final TransactionAssembler assembler;

    private final FileEvents events;

    public FileDecoder(Selection selection) {
        this(selection, new FileHistory(selection.tables()::admits, selection.schemaFile()));
    }

    public FileDecoder(Selection selection, FileHistory history) {
        assembler = new TransactionAssembler(
                selection,
                history,
                prepared,
                this::writer,
                transaction -> "To read what follows it, pass --start-position " + here() + ".");
        events = new FileEvents(assembler);
    }

    private Dialect writer() {
        return events.writer();
    }

    private FilePosition here() {
        return events.position();
    }

    @Override
    public void startFile(String fileName) {
        events.startFile(fileName);
    }

    @Override
    public void feed(byte[] bytes, int offset, int length) {
        events.feed(bytes, offset, length);
    }

    @Override
    public @Nullable CommittedTransaction next() {
        while (assembler.ended() == null) {
            if (events.passNext() == null) {
                return null;
            }
        }
        return assembler.take(outcome ->
                new Boundary(new Position(null, here(), ""), List.of(), outcome.statements(), outcome.cascades()));
    }

    @Override
    public void endFile() {
        events.endFile();
    }

    @Override
    public void close() {
        assembler.close();
        prepared.close();
    }
}
