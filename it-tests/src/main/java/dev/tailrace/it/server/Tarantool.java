package dev.tailrace.it.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Tarantool from {@code scripts/get-server}, as a child process. Tests talk to it in lines of JSON on a port of their
 * own, so that what they see does not depend on the sink's client.
 */
public final class Tarantool implements AutoCloseable {
    /** An account with the rights that docs/tarantool.md asks for, on every space. */
    public static final String USER = "mirror";

    public static final String PASSWORD = "mirrör secret";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PROGRAM = """
            local host, port, control, user, password = '%s', %d, %d, '%s', '%s'
            local json = require('json')
            box.cfg({listen = host .. ':' .. port, feedback_enabled = false, memtx_memory = 2^30})
            box.once('account', function()
                box.schema.user.create(user, {password = password})
                box.schema.user.grant(user, 'read,write,execute,create', 'universe')
            end)
            require('socket').tcp_server(host, control, function(client)
                local succeeded, result = pcall(function()
                    return box.session.su('admin', assert(loadstring(json.decode(client:read('\\n')))))
                end)
                client:write(json.encode(succeeded and {result = result} or {error = tostring(result)}) .. '\\n')
            end)
            """;

    private final int port = Ports.free();
    private final int controlPort = Ports.free();
    private final Path folder = Scratch.folder("tarantool");
    private final Path log = folder.resolve("server.log");
    private final Path home = Path.of(Programs.run(Programs.inProject("scripts/get-server"), "tarantool"));
    private ChildServer child;

    public Tarantool() {
        String program = PROGRAM.formatted(Ports.HOST, port, controlPort, USER, PASSWORD);
        Unchecked.run(() -> Files.writeString(folder.resolve("init.lua"), program));
        start();
    }

    public static boolean isEmulated() {
        return !System.getProperty("os.arch").equals("amd64");
    }

    public int port() {
        return port;
    }

    /** The keys of a sink that writes here. */
    public String sinkKeys() {
        return "type = tarantool, host = \"%s\", port = %d, user = %s, password = \"%s\""
                .formatted(Ports.HOST, port, USER, PASSWORD);
    }

    /** Runs Lua as the administrator, and gives what it returns. */
    public JsonNode eval(String lua) {
        JsonNode answer = Unchecked.get(() -> send(lua));
        if (answer.has("error")) {
            throw new IllegalStateException(answer.get("error").asText() + " from " + lua);
        }
        return answer.path("result");
    }

    /** Creates a space whose primary index is a tree on an unsigned first field. */
    public void createSpace(String name) {
        eval("box.schema.space.create('" + name + "'):create_index('primary')");
    }

    /** A space's tuples as JSON, in the order of its primary index. */
    public List<String> tuples(String space) {
        List<String> tuples = new ArrayList<>();
        eval("return box.space['" + space + "']:select()").forEach(tuple -> tuples.add(tuple.toString()));
        return tuples;
    }

    public void start() {
        child = new ChildServer(List.of(home.resolve("server").toString(), "init.lua"), log);
        child.awaitStart("Tarantool", this::answers);
    }

    public void kill() {
        child.kill();
    }

    @Override
    public void close() {
        kill();
        Scratch.delete(folder);
    }

    private boolean answers() {
        try {
            return send("return true").has("result");
        } catch (IOException notYet) {
            return false;
        }
    }

    private JsonNode send(String lua) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), controlPort)) {
            socket.setSoTimeout(Math.toIntExact(Await.LIMIT.toMillis()));
            socket.getOutputStream().write((JSON.writeValueAsString(lua) + "\n").getBytes(UTF_8));
            String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
            if (line == null) {
                throw new EOFException("Tarantool has ended:\n" + Programs.text(log));
            }
            return JSON.readTree(line);
        }
    }
}
