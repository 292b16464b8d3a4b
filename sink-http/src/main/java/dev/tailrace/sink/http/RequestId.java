package dev.tailrace.sink.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.Transaction;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;

/**
 * Names a request after the changes in it, so that the same changes get the same id in a retry, after a restart and
 * after a failover. A hash of the body would not do: two changes can be spelled alike, and a format may add the time.
 */
final class RequestId {
    private static final int ID_BYTES = 18;

    private RequestId() {}

    @SuppressWarnings("ReferenceEquality") // A transaction's events share one instance.
    static String of(String sink, Body body) {
        MessageDigest digest = sha256();
        digest.update((sink + '\0').getBytes(UTF_8));
        ByteBuffer indexes = ByteBuffer.allocate(Long.BYTES * body.entries().size());

        ChangeEvent previous = null;
        for (Entry entry : body.entries()) {
            ChangeEvent event = entry.event();
            if (previous == null || event.transaction() != previous.transaction() || !inOneTable(event, previous)) {
                digest.update(origin(event, indexes.position()).getBytes(UTF_8));
            }
            // A snapshot's events have no identity, not even in their content: a table without a key can have equal
            // rows.
            indexes.putLong(event.type().isOfSnapshot() ? entry.serial() : event.index());
            previous = event;
        }
        digest.update(indexes.array());

        return "msg_" + HexFormat.of().formatHex(digest.digest(), 0, ID_BYTES);
    }

    private static boolean inOneTable(ChangeEvent event, ChangeEvent other) {
        return Objects.equals(event.table(), other.table()) && Objects.equals(event.database(), other.database());
    }

    /** The server and the time tell apart two logs that count alike, as after a reset. */
    private static String origin(ChangeEvent event, int place) {
        Transaction transaction = event.transaction();
        return place + " " + transaction.id() + ' ' + transaction.serverId() + ' ' + event.timestamp() + ' '
                + event.database() + '\0' + event.table() + '\0';
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
