package dev.tailrace.format.file;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.verification.EventVerifier;
import org.jspecify.annotations.Nullable;

/** One file's events, each held against its checksum. */
final class VerifiedFile {
    final EventFramer framer;
    private @Nullable EventVerifier verifier;
    private boolean stillWritten;

    VerifiedFile(String name) {
        framer = new EventFramer(name);
    }

    /** Valid until the next call. Null if that takes more bytes. */
    @Nullable
    Event next() {
        Event raw = framer.next();
        if (raw == null) {
            return null;
        }
        try {
            if (verifier == null) {
                verifier = EventVerifier.atFileStart(raw);
                stillWritten = raw.has(EventFlag.FILE_IN_USE);
            }
            return verifier.verify(raw);
        } catch (DecodeException e) {
            throw framer.here(e);
        }
    }

    /** The server that wrote the last event. */
    Dialect writer() {
        return requireNonNull(verifier).dialect();
    }

    boolean isStillWritten() {
        return stillWritten;
    }

    /** Where the bytes so far end, if no finished file does. A relay log's transaction may go on in the next. */
    @Nullable
    String unfinishedEnd(boolean insideTransaction) {
        if (verifier == null) {
            return "before its first event";
        }
        if (framer.isInsideEvent()) {
            return "inside an event";
        }
        return insideTransaction && !framer.isRelayLog() ? "inside a transaction" : null;
    }

    DecodeException cutShort(String end) {
        return framer.here(
                new DecodeException("The file is cut short: it ends " + end + ". Copy it from the server again."));
    }
}
