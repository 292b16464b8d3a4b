package dev.tailrace.sink.tarantool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.sink.tarantool.link.Connection;
import dev.tailrace.sink.tarantool.link.Packing;
import dev.tailrace.sink.tarantool.mapping.Layout;
import dev.tailrace.sink.tarantool.mapping.Space;
import dev.tailrace.sink.tarantool.mapping.SpaceName;
import dev.tailrace.sink.tarantool.tuple.BatchEncoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessagePacker;
import org.msgpack.value.Value;

/** A connection in which the Lua program is loaded, and the requests that it answers. */
final class MirrorClient implements AutoCloseable {
    /** Each may use those before it. */
    private static final List<String> FILES = List.of(
            "tuples", "position", "walks", "rows", "copies", "claims", "cascades", "batches", "requests", "reading");

    private final TarantoolSettings settings;
    private final Connection connection;
    private @Nullable BatchEncoder encoder;

    private enum Outcome {
        REFUSED,
        UNFINISHED,
        FINISHED;

        static Outcome of(Value answer) {
            return valueOf(answer.toString().toUpperCase(Locale.ROOT));
        }
    }

    MirrorClient(TarantoolSettings settings) {
        this.settings = settings;
        this.connection = Connection.open(settings.server());
        try {
            connection.eval(program(), packer -> {
                settings.positionSpace().packInto(packer.packArrayHeader(2));
                packer.packString(settings.positionKey());
            });
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Fails as the first batch would, if the spaces or the user's rights do not fit the mappings. */
    Value check() {
        encoder();
        return request("check");
    }

    StampedCheckpoint read() {
        return StampedCheckpoint.from(request("read").asArrayValue().list());
    }

    /** Null while a backlog is being worked off, since the position is then ahead of the spaces. */
    @Nullable
    StampedCheckpoint readSettled() {
        Value answer = request("read_settled");
        return answer.isArrayValue()
                ? StampedCheckpoint.from(answer.asArrayValue().list())
                : null;
    }

    /**
     * Hands over a space's tuples, or those that are parked for it, in pages between which Tarantool serves others.
     *
     * @return whether they came from a tree, whose order no write upsets
     */
    boolean walk(Space space, boolean parked, Consumer<byte[]> pages) {
        Value inTree =
                request("begin_walk", packer -> packer.packLong(space.id()), packer -> packer.packBoolean(parked));
        List<Value> page;
        do {
            page = request("walk_on").asArrayValue().list();
            pages.accept(page.get(0).asRawValue().asByteArray());
        } while (!page.get(1).asBooleanValue().getBoolean());
        return inTree.asBooleanValue().getBoolean();
    }

    List<Layout> layouts() {
        return Layout.of(settings.mappings(), this::describe);
    }

    /** Whether Tarantool now has the batch, from this request or an earlier one. It refuses any but the next commit. */
    boolean apply(String previousStamp, String stamp, Batch batch) {
        BatchEncoder changes = encoder();
        Outcome outcome = Outcome.of(request(
                "apply",
                packer -> packer.packString(previousStamp),
                packer -> packer.packString(stamp),
                packer -> packEntries(packer, batch.checkpoint()),
                packer -> changes.encode(batch.events(), packer)));
        if (outcome == Outcome.UNFINISHED) {
            finishBacklog();
        }
        return outcome != Outcome.REFUSED;
    }

    /** Has Tarantool do the rest of a batch that was too much for one transaction, if there is one. */
    void finishBacklog() {
        Outcome outcome;
        do {
            outcome = Outcome.of(request("proceed"));
        } while (outcome == Outcome.UNFINISHED);
    }

    @Override
    public void close() {
        connection.close();
    }

    private BatchEncoder encoder() {
        if (encoder == null) {
            List<Layout> layouts = layouts();
            request("configure", packer -> {
                packer.packArrayHeader(layouts.size());
                for (Layout layout : layouts) {
                    layout.packInto(packer);
                }
            });
            encoder = new BatchEncoder(settings.mappings(), layouts, settings.zone());
        }
        return encoder;
    }

    private Space describe(SpaceName name) {
        List<Value> answer = request("describe", name).asArrayValue().list();
        List<Integer> key = answer.get(2).asArrayValue().list().stream()
                .map(MirrorClient::fieldNumber)
                .toList();
        Map<Integer, String> types = new HashMap<>();
        answer.get(3).asMapValue().map().forEach((field, type) -> types.put(fieldNumber(field), type.toString()));
        return new Space(answer.get(0).asIntegerValue().asLong(), answer.get(1).toString(), key, types);
    }

    private Value request(String name, Packing... arguments) {
        List<Value> answer = connection.eval("return box.session.storage.tailrace(...)", packer -> {
            packer.packArrayHeader(1 + arguments.length).packString(name);
            for (Packing argument : arguments) {
                argument.packInto(packer);
            }
        });
        if (answer.size() == 1) {
            return answer.get(0);
        }
        String table = answer.get(3).toString();
        throw settings.server()
                .failure(
                        answer.get(1).asIntegerValue().asInt(),
                        (table.isEmpty() ? "" : "Cannot write " + table + ": ") + answer.get(2));
    }

    private static void packEntries(MessagePacker packer, List<CheckpointEntry> entries) throws IOException {
        packer.packArrayHeader(entries.size());
        for (CheckpointEntry entry : entries) {
            byte[] value = entry.value();
            packer.packArrayHeader(value == null ? 1 : 2).packString(entry.key());
            if (value != null) {
                Packing.packLuaString(packer, value);
            }
        }
    }

    private static int fieldNumber(Value fromLua) {
        return fromLua.asIntegerValue().asInt() - 1;
    }

    private static String program() {
        return FILES.stream().map(MirrorClient::source).collect(Collectors.joining("\n"));
    }

    private static String source(String file) {
        try (InputStream lua = requireNonNull(MirrorClient.class.getResourceAsStream(file + ".lua"))) {
            return new String(lua.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
