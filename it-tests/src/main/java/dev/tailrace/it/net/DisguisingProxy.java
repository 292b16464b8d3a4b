package dev.tailrace.it.net;

import static dev.tailrace.it.net.TcpProxy.inBackground;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tailrace.it.support.Unchecked;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** Makes a real MariaDB, reached without TLS, answer as proxies and hosted services do. Packets are Latin-1 text. */
public final class DisguisingProxy implements AutoCloseable {
    private static final String QUERY = "\3";
    private static final String VARIABLES = QUERY + "SHOW GLOBAL VARIABLES WHERE ";

    private final ServerSocket listener =
            Unchecked.get(() -> new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));
    private final Queue<String> greetingErrors = new ConcurrentLinkedQueue<>();
    private final Queue<String> queryErrors = new ConcurrentLinkedQueue<>();
    private final String banner;
    private volatile Map<String, String> variables = Map.of();

    /** @param banner the version in the greeting */
    public DisguisingProxy(int targetPort, String banner) {
        this.banner = banner;
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> link(client, targetPort));
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** One later connection gets this error in place of its greeting. */
    public void refuseGreeting(int code, String text) {
        greetingErrors.add(error(code, text));
    }

    /** One later query gets this error. */
    public void refuseQuery(int code, String text) {
        queryErrors.add(error(code, "#HY000" + text));
    }

    /** SHOW GLOBAL VARIABLES lists these too, or in place of the server's own, where its condition names them. */
    public void showVariables(Map<String, String> shown) {
        variables = shown;
    }

    @Override
    public void close() {
        Unchecked.run(listener::close);
    }

    private static String error(int code, String text) {
        return "\u00ff" + (char) (code & 0xFF) + (char) (code >> 8) + text;
    }

    private void link(Socket client, int targetPort) throws IOException {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
            client.setTcpNoDelay(true);
            String greeting = read(server);
            String refusal = greetingErrors.poll();
            write(client, 0, refusal != null ? refusal : "\n" + banner + greeting.substring(greeting.indexOf(0, 1)));
            inBackground(() -> {
                try (client) {
                    server.getInputStream().transferTo(client.getOutputStream());
                }
            });
            while (refusal == null) {
                relayPacket(client, server);
            }
        }
    }

    private void relayPacket(Socket client, Socket server) throws IOException {
        String packet = read(client);
        int sequence = packet.charAt(0);
        String payload = packet.substring(1);
        String refusal = sequence == 0 && payload.startsWith(QUERY) ? queryErrors.poll() : null;
        if (refusal != null) {
            write(client, 1, refusal);
        } else {
            write(server, sequence, payload.startsWith(VARIABLES) ? withVariables(payload) : payload);
        }
    }

    /** Of two rows with one name, a client keeps the later. */
    private String withVariables(String show) {
        return QUERY + "SELECT * FROM (SELECT LOWER(variable_name) AS Variable_name, variable_value"
                + " FROM information_schema.global_variables"
                + variables.entrySet().stream()
                        .map(variable -> " UNION ALL SELECT '" + variable.getKey() + "', '" + variable.getValue() + "'")
                        .collect(Collectors.joining())
                + ") shown WHERE " + show.substring(VARIABLES.length());
    }

    /** The sequence number, and then the payload. */
    private static String read(Socket from) throws IOException {
        DataInputStream in = new DataInputStream(from.getInputStream());
        int length = in.readUnsignedByte() | in.readUnsignedByte() << 8 | in.readUnsignedByte() << 16;
        return new String(in.readNBytes(1 + length), ISO_8859_1);
    }

    private static void write(Socket to, int sequence, String payload) throws IOException {
        int length = payload.length();
        String header = "" + (char) (length & 0xFF) + (char) (length >> 8 & 0xFF) + (char) (length >> 16);
        to.getOutputStream().write((header + (char) sequence + payload).getBytes(ISO_8859_1));
    }
}
