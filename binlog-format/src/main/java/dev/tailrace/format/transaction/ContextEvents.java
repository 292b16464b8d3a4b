package dev.tailrace.format.transaction;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.format.charset.Collations;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.value.BinaryDecimal;
import dev.tailrace.schema.sql.Sql;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the events that a server logs ahead of a statement so that it can be replayed. */
final class ContextEvents {
    private static final int LAST_INSERT_ID = 1;
    private static final int MAX_LOADED_FILE = 64 << 20;

    private static final int STRING = 0;
    private static final int REAL = 1;
    private static final int INTEGER = 2;
    private static final int DECIMAL = 4;
    private static final int UNSIGNED = 1;

    private final Map<String, BigInteger> systemVariables = new HashMap<>();
    private final Map<String, String> userVariables = new HashMap<>();
    private @Nullable ByteArrayOutputStream loadedFile;
    private int size;

    void accept(Event event, Dialect writer) {
        ByteReader body = event.body();
        size += 2 * event.length();
        switch (event.type()) {
            case EventType.INTVAR ->
                systemVariables.put(
                        body.uint8() == LAST_INSERT_ID ? "last_insert_id" : "insert_id", unsigned(body.int64()));
            case EventType.RAND -> {
                systemVariables.put("rand_seed1", unsigned(body.int64()));
                systemVariables.put("rand_seed2", unsigned(body.int64()));
            }
            case EventType.USER_VAR -> userVariables.put(body.utf8(body.uint32()), literal(body, writer));
            case EventType.BEGIN_LOAD_QUERY, EventType.APPEND_BLOCK -> appendToFile(body);
            default -> loadedFile = null; // DELETE_FILE: the load failed.
        }
    }

    StatementContext toContext() {
        return new StatementContext(
                systemVariables,
                userVariables,
                loadedFile == null ? null : Base64.getEncoder().encodeToString(loadedFile.toByteArray()));
    }

    /** Roughly the memory that {@link #toContext} takes. */
    int size() {
        return size;
    }

    void clear() {
        systemVariables.clear();
        userVariables.clear();
        loadedFile = null;
        size = 0;
    }

    private void appendToFile(ByteReader block) {
        block.skip(Integer.BYTES); // file id
        if (loadedFile == null) {
            loadedFile = new ByteArrayOutputStream();
        }
        if (block.remaining() > MAX_LOADED_FILE - loadedFile.size()) {
            throw new DecodeException("A LOAD DATA logged as a statement has a file of over 64 MiB, too large for one "
                    + "event. Load such files under binlog_format=ROW, and"
                    + " copy the table afresh with 'tailrace snapshot'.");
        }
        loadedFile.write(block.array(), block.position(), block.remaining());
    }

    private static String literal(ByteReader body, Dialect writer) {
        if (body.uint8() != 0) {
            return "NULL";
        }
        int type = body.uint8();
        int collation = (int) body.uint32();
        ByteReader value = body.slice(body.uint32());
        return switch (type) {
            case STRING -> Sql.literal(Collations.charsetOf(collation, writer), value.bytes(value.remaining()));
            case REAL -> Sql.literal(Double.longBitsToDouble(value.int64()));
            case INTEGER ->
                body.hasRemaining() && (body.uint8() & UNSIGNED) != 0
                        ? Long.toUnsignedString(value.int64())
                        : Long.toString(value.int64());
            case DECIMAL -> BinaryDecimal.read(value);
            default ->
                throw new DecodeException("The event is damaged: a user variable has the unknown type " + type + ".");
        };
    }

    private static BigInteger unsigned(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }
}
