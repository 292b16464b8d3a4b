package dev.tailrace.sink.kafka.outbox;

/** One row of the outbox gives no record, though others may. The message is a sentence without any of its values. */
final class UnfitRowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnfitRowException(String reason) {
        super(reason, null, false, false);
    }
}
