package dev.tailrace.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.client.BinlogDump;
import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.ServerVersion;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One session with a {@link FakeServer}. */
final class FakeConnection implements Connection {
    private static final byte DUMP = 0x12;
    private static final byte DUMP_GTID = 0x1E;
    private static final int SEND_ANNOTATIONS = 2;
    private static final Pattern CONNECT_STATE = Pattern.compile("@slave_connect_state\\s*=\\s*'(.*?)'");

    private final FakeServer server;
    private final ServerSettings settings;
    private String connectState;
    private boolean open;
    private boolean dumping;

    FakeConnection(FakeServer server, ServerSettings settings) {
        this.server = server;
        this.settings = settings;
    }

    @Override
    public void open() {
        open = true;
        server.countConnection(1);
    }

    @Override
    public String address() {
        return settings.address();
    }

    @Override
    public boolean isEncrypted() {
        return false;
    }

    @Override
    public boolean isVerifiedByPassword() {
        return false;
    }

    @Override
    public ServerVersion version() {
        return server.recording.version();
    }

    @Override
    public List<List<String>> query(String sql) {
        return records(sql).stream()
                .<List<String>>map(row -> new ArrayList<>(row.values()))
                .toList();
    }

    @Override
    public List<Map<String, String>> records(String sql) {
        requireUsable();
        Matcher state = CONNECT_STATE.matcher(sql);
        connectState = state.find() ? state.group(1) : connectState;
        server.aboutToAnswer(sql);
        return new Answers(server).to(sql);
    }

    @Override
    public <T> void queryEach(
            List<T> items,
            Function<T, String> sql,
            BiConsumer<T, List<List<String>>> answered,
            BiConsumer<T, ServerErrorException> refused) {
        for (T item : items) {
            try {
                answered.accept(item, query(sql.apply(item)));
            } catch (ServerErrorException refusal) {
                refused.accept(item, refusal);
            }
        }
    }

    @Override
    public boolean select(String sql, BinaryRows rows) {
        requireUsable();
        server.aboutToAnswer(sql);
        new ChunkQuery(sql, new Answers(server).tableIn(sql)).sendTo(rows);
        return true;
    }

    @Override
    public BinlogDump dump(byte[] command) {
        requireUsable();
        dumping = true;
        ByteBuffer fields = RecordedEvent.fields(command);
        if (command[0] == DUMP_GTID) {
            int set = 23 + fields.getInt(7);
            return new FakeDump(server, settings, false)
                    .after(MySqlGtidSet.fromBinary(command, set, command.length - set));
        }
        if (command[0] != DUMP) {
            throw new AssertionError("The fake server does not know the command " + command[0]);
        }
        FakeDump dump = new FakeDump(server, settings, (fields.getShort(5) & SEND_ANNOTATIONS) != 0);
        return connectState != null
                ? dump.after(server.recording.parseGtids(connectState))
                : dump.from(new FilePosition(new String(command, 11, command.length - 11, UTF_8), fields.getInt(1)));
    }

    @Override
    public void close() {
        server.countConnection(open ? -1 : 0);
        open = false;
    }

    private void requireUsable() {
        if (!open) {
            throw new TransientException("The connection is closed.");
        }
        if (dumping) {
            throw new AssertionError("A connection that sends the binlog takes no other command.");
        }
    }
}
