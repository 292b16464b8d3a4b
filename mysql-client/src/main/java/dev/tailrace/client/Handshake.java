package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.network.ClientCapabilities;
import com.github.shyiko.mysql.binlog.network.protocol.GreetingPacket;
import com.github.shyiko.mysql.binlog.network.protocol.command.AuthenticateSHA2Command;
import com.github.shyiko.mysql.binlog.network.protocol.command.AuthenticateSecurityPasswordCommand;
import com.github.shyiko.mysql.binlog.network.protocol.command.SSLRequestCommand;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.ServerSettings;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Arrays;

/**
 * From the server's greeting to its OK. The packets are the connector's, but not the choice among them: its
 * {@code Authenticator} sends a password in clear to whoever asks, trusts any RSA key, and lacks three login methods.
 */
final class Handshake {
    private static final int PROTOCOL_VERSION = 10;
    private static final int MAX_GREETING_LENGTH = 4096;
    private static final int UTF8MB4_GENERAL_CI = 45;
    private static final byte SWITCH_METHOD = (byte) 0xFE;
    private static final int CAPABILITIES = ClientCapabilities.LONG_PASSWORD
            | ClientCapabilities.LONG_FLAG
            | ClientCapabilities.PROTOCOL_41
            | ClientCapabilities.TRANSACTIONS
            | ClientCapabilities.SECURE_CONNECTION
            | ClientCapabilities.PLUGIN_AUTH;

    private final Wire wire;
    private final ServerSettings server;

    Handshake(Wire wire, ServerSettings server) {
        this.wire = wire;
        this.server = server;
    }

    void run(String password) throws IOException {
        GreetingPacket greeting = readGreeting();
        secure(greeting);
        logIn(greeting, password);
    }

    /** Goes only as far as TLS, so that nothing of the account is sent. */
    void runWithoutLogin() throws IOException {
        secure(readGreeting());
    }

    private void secure(GreetingPacket greeting) throws IOException {
        if (useTls((greeting.getServerCapabilities() & ClientCapabilities.SSL) != 0)) {
            SSLRequestCommand request = new SSLRequestCommand();
            request.setClientCapabilities(CAPABILITIES | ClientCapabilities.SSL);
            request.setCollation(UTF8MB4_GENERAL_CI);
            wire.packets().write(request.toByteArray());
            wire.startTls();
        }
    }

    private GreetingPacket readGreeting() throws IOException {
        try {
            int length = wire.packets().readHeader();
            if (length > MAX_GREETING_LENGTH) {
                throw new ProtocolException("too long for a greeting");
            }
            byte[] payload = wire.checked(wire.packets().readBytes(length));
            if (payload[0] != PROTOCOL_VERSION) {
                throw new ProtocolException("not a greeting");
            }
            return new GreetingPacket(payload);
        } catch (ProtocolException e) {
            throw new TailraceException(
                    "What listens at " + server.address()
                            + " does not greet like MySQL or MariaDB. Check the host and the port.",
                    e);
        }
    }

    private boolean useTls(boolean offered) {
        boolean use = switch (server.tls().mode()) {
            case VERIFY_IDENTITY, VERIFY_CA, REQUIRED -> true;
            case PREFERRED_VERIFIED, PREFERRED -> offered;
            case DISABLED -> false;
        };
        if (use && !offered) {
            throw new TailraceException(server.address() + " does not offer TLS. Give the server a certificate or,"
                    + " on a network that you trust, set tls.mode = disabled.");
        }
        return use;
    }

    private void logIn(GreetingPacket greeting, String password) throws IOException {
        byte[] nonce = greeting.getScramble().getBytes(US_ASCII);
        CertificateProof proof = wire.certificateNeedsProof()
                ? new CertificateProof(server, CertificateFingerprint.of(wire.certificate()), LoginMethods.nonce(nonce))
                : null;
        if (proof != null && password.isEmpty()) {
            throw proof.impossible("none is set");
        }
        LoginMethods methods = new LoginMethods(wire, server, password);
        // The greeting names the server's default, which need not be the account's. A hash is safe to offer to either.
        String method = proof == null && LoginMethods.CACHING_SHA2.equals(greeting.getPluginProvidedData())
                ? LoginMethods.CACHING_SHA2
                : LoginMethods.NATIVE;
        wire.packets().write(response(method, password, LoginMethods.nonce(nonce)));

        byte[] reply = wire.reply();
        for (; reply[0] != Replies.OK; reply = wire.reply()) {
            if (reply[0] == SWITCH_METHOD) {
                int nameEnd = 1;
                while (nameEnd < reply.length && reply[nameEnd] != 0) {
                    nameEnd++;
                }
                method = new String(reply, 1, nameEnd - 1, UTF_8);
                if (proof != null && !LoginMethods.canProveCertificate(method)) {
                    throw proof.impossible("the server asks for a login with '" + method + "'");
                }
                nonce = Arrays.copyOfRange(reply, Math.min(nameEnd + 1, reply.length), reply.length);
                wire.packets().write(methods.answer(method, nonce));
            } else {
                methods.proceed(method, nonce, reply);
            }
        }
        if (proof != null) {
            proof.verify(reply, methods.storedPassword(method));
        }
    }

    private byte[] response(String method, String password, String nonce) throws IOException {
        String user = server.login().user();
        int capabilities = CAPABILITIES | (wire.isSecure() ? ClientCapabilities.SSL : 0);
        if (method.equals(LoginMethods.CACHING_SHA2)) {
            var response = new AuthenticateSHA2Command(null, user, password, nonce, UTF8MB4_GENERAL_CI);
            response.setClientCapabilities(capabilities);
            return response.toByteArray();
        }
        var response = new AuthenticateSecurityPasswordCommand(null, user, password, nonce, UTF8MB4_GENERAL_CI);
        response.setClientCapabilities(capabilities);
        return response.toByteArray();
    }
}
