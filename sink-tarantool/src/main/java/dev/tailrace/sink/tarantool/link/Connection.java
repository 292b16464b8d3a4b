package dev.tailrace.sink.tarantool.link;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.Value;
import org.msgpack.value.ValueFactory;

/** One session, with one request at a time. After a {@link TransientException} it is of no more use. */
public final class Connection implements AutoCloseable {
    private static final int GREETING_LINE = 64;
    private static final int SALT_BASE64_LENGTH = 44;

    private static final int AUTH = 7;
    private static final int EVAL = 8;
    private static final int ERROR_FLAG = 0x8000;

    private static final int CODE = 0x00;
    private static final int TUPLE = 0x21;
    private static final int USER_NAME = 0x23;
    private static final int EXPRESSION = 0x27;
    private static final int DATA = 0x30;
    private static final int ERROR_MESSAGE = 0x31;

    private final TarantoolServer server;
    private final Socket socket;
    private final MessageUnpacker input;

    private Connection(TarantoolServer server, Socket socket) throws IOException {
        this.server = server;
        this.socket = socket;
        this.input = MessagePack.newDefaultUnpacker(socket.getInputStream());
    }

    /** Connects and logs in. */
    public static Connection open(TarantoolServer server) {
        Socket socket = new Socket();
        try {
            int timeout = Math.toIntExact(server.timeout().toMillis());
            socket.setSoTimeout(timeout);
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            socket.connect(new InetSocketAddress(server.host(), server.port()), timeout);
            Connection connection = new Connection(server, socket);
            connection.logIn();
            return connection;
        } catch (IOException | MessagePackException e) {
            close(socket);
            throw lost(server, e);
        } catch (RuntimeException e) {
            close(socket);
            throw e;
        }
    }

    /** Runs Lua, which gets the packed array as its arguments, and gives what it returns. */
    public List<Value> eval(String lua, Packing arguments) {
        try {
            return field(
                            request(EVAL, packer -> {
                                packer.packMapHeader(2)
                                        .packInt(EXPRESSION)
                                        .packString(lua)
                                        .packInt(TUPLE);
                                arguments.packInto(packer);
                            }),
                            DATA)
                    .asArrayValue()
                    .list();
        } catch (IOException | MessagePackException e) {
            throw lost(server, e);
        }
    }

    @Override
    public void close() {
        close(socket);
    }

    private void logIn() throws IOException {
        String banner = new String(input.readPayload(GREETING_LINE), US_ASCII);
        if (!banner.startsWith("Tarantool ") || !banner.contains("(Binary)")) {
            throw new TailraceException("The server at " + server.host() + ":" + server.port()
                    + " does not speak Tarantool's binary protocol. Use the address that Tarantool's 'listen' names.");
        }
        byte[] salt = Base64.getDecoder().decode(Arrays.copyOf(input.readPayload(GREETING_LINE), SALT_BASE64_LENGTH));
        if (!server.user().equals(TarantoolServer.GUEST)) {
            request(AUTH, packer -> {
                packer.packMapHeader(2).packInt(USER_NAME).packString(server.user());
                packer.packInt(TUPLE).packArrayHeader(2).packString("chap-sha1");
                Packing.packLuaString(packer, scramble(salt));
            });
        }
    }

    private byte[] scramble(byte[] salt) {
        MessageDigest sha1;
        try {
            sha1 = MessageDigest.getInstance("SHA-1");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-1", e);
        }
        byte[] proof = sha1.digest(server.password().getBytes(UTF_8));
        byte[] stored = sha1.digest(proof);
        sha1.update(salt, 0, proof.length);
        byte[] mask = sha1.digest(stored);
        for (int i = 0; i < proof.length; i++) {
            proof[i] ^= mask[i];
        }
        return proof;
    }

    private Value request(int type, Packing body) throws IOException {
        Packing message =
                packer -> body.packInto(packer.packMapHeader(1).packInt(CODE).packInt(type));
        byte[] bytes = message.toBytes();
        Packing length = packer -> packer.packInt(bytes.length);
        OutputStream output = socket.getOutputStream();
        output.write(length.toBytes());
        output.write(bytes);

        input.skipValue(); // The length, which the two maps that follow imply.
        int code = field(input.unpackValue(), CODE).asIntegerValue().asInt();
        Value answer = input.unpackValue();
        if ((code & ERROR_FLAG) != 0) {
            throw server.failure(
                    code & ~ERROR_FLAG, field(answer, ERROR_MESSAGE).toString());
        }
        return answer;
    }

    private static Value field(Value map, int key) {
        return map.asMapValue().map().getOrDefault(ValueFactory.newInteger(key), ValueFactory.newNil());
    }

    private static TransientException lost(TarantoolServer server, Exception cause) {
        String reason = Objects.requireNonNullElse(cause.getMessage(), "the connection was closed");
        return new TransientException(server + " does not answer: " + reason + ".", cause);
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException ignored) {
            // Nothing that was sent depends on it.
        }
    }
}
