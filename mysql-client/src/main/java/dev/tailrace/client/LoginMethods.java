package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.network.AuthenticationException;
import com.github.shyiko.mysql.binlog.network.protocol.command.AuthenticateClearPasswordCommand;
import com.github.shyiko.mysql.binlog.network.protocol.command.AuthenticateNativePasswordCommand;
import com.github.shyiko.mysql.binlog.network.protocol.command.AuthenticateSHA2Command;
import com.github.shyiko.mysql.binlog.network.protocol.command.AuthenticateSHA2RSAPasswordCommand;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.tls.Pem;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** What each authentication plugin expects of a client, and when the password itself may leave this process. */
final class LoginMethods {
    static final String NATIVE = "mysql_native_password";
    static final String CACHING_SHA2 = "caching_sha2_password";

    private static final String ED25519 = "client_ed25519";
    private static final String PARSEC = "parsec";
    private static final int NONCE_LENGTH = 20;
    private static final byte[] CACHE_HIT = {1, 3};
    private static final byte[] CACHE_MISS = {1, 4};
    private static final byte SHA256_KEY_REQUEST = 1;
    private static final byte CACHING_SHA2_KEY_REQUEST = 2;

    private final Wire wire;
    private final ServerSettings server;
    private final String password;
    private @Nullable ParsecLogin parsec;

    LoginMethods(Wire wire, ServerSettings server, String password) {
        this.wire = wire;
        this.server = server;
        this.password = password;
    }

    /** The first answer to the challenge of a method that the server has switched to. */
    byte[] answer(String method, byte[] challenge) throws IOException {
        return switch (method) {
            case NATIVE -> new AuthenticateNativePasswordCommand(nonce(challenge), password).toByteArray();
            case CACHING_SHA2 -> new AuthenticateSHA2Command(nonce(challenge), password).toByteArray();
            case "sha256_password" ->
                password.isEmpty() ? plainPassword() : concealedPassword(method, challenge, SHA256_KEY_REQUEST);
            case ED25519 -> Ed25519Login.sign(password.getBytes(UTF_8), challenge);
            case PARSEC -> new byte[0]; // Asks for the salt.
            case "mysql_clear_password" -> clearPassword();
            default ->
                throw new TailraceException(account() + " logs in with '" + method + "', which is not supported."
                        + " Use caching_sha2_password, sha256_password, mysql_native_password, ed25519 or PARSEC.");
        };
    }

    /** Acts on a further message from the method's server side. */
    void proceed(String method, byte[] challenge, byte[] message) throws IOException {
        if (method.equals(CACHING_SHA2) && Arrays.equals(message, CACHE_MISS)) {
            wire.packets().write(concealedPassword(method, challenge, CACHING_SHA2_KEY_REQUEST));
        } else if (method.equals(PARSEC)) {
            parsec = new ParsecLogin(password, message);
            wire.packets().write(parsec.answer(challenge));
        } else if (!Arrays.equals(message, CACHE_HIT)) {
            throw new ProtocolException("it sent an unknown message during a " + method + " login");
        }
    }

    /** Whether the method keeps the password from a stranger, and has a {@link #storedPassword}. */
    static boolean canProveCertificate(String method) {
        return method.equals(NATIVE) || method.equals(ED25519) || method.equals(PARSEC);
    }

    /** What MariaDB keeps of the password, after a login with such a method. */
    byte[] storedPassword(String method) throws ProtocolException {
        byte[] bytes = password.getBytes(UTF_8);
        if (method.equals(NATIVE)) {
            return Digests.of("SHA-1", Digests.of("SHA-1", bytes));
        }
        if (method.equals(ED25519)) {
            return Ed25519Login.publicKey(bytes);
        }
        if (parsec == null) {
            throw new ProtocolException("it ended a " + method + " login early");
        }
        return parsec.stored();
    }

    /** Servers make these of ASCII, and some add a terminator. */
    static String nonce(byte[] challenge) {
        return new String(challenge, 0, Math.min(challenge.length, NONCE_LENGTH), US_ASCII);
    }

    private byte[] concealedPassword(String method, byte[] challenge, byte keyRequest) throws IOException {
        if (wire.isSecure()) {
            return plainPassword();
        }
        // The connector reads only a PEM text that holds nothing else and has Unix line ends.
        String key = "-----BEGIN PUBLIC KEY-----\n"
                + Base64.getEncoder()
                        .encodeToString(serverKey(method, keyRequest).getEncoded())
                + "\n-----END PUBLIC KEY-----";
        try {
            return new AuthenticateSHA2RSAPasswordCommand(key, password, nonce(challenge)).toByteArray();
        } catch (AuthenticationException e) {
            throw new TailraceException(
                    "Cannot encrypt the password with the server's RSA key (" + e.getMessage()
                            + "). Turn TLS on instead.",
                    e);
        }
    }

    private PublicKey serverKey(String method, byte keyRequest) throws IOException {
        Path pinned = server.login().serverPublicKey();
        if (pinned != null) {
            return Pem.read(pinned).rsaPublicKey();
        }
        if (!server.login().fetchServerPublicKey()) {
            throw new TailraceException(account() + " logs in with " + method + ", and the server wants the password"
                    + " itself: either it is wrong, or the server has not"
                    + " seen it since starting. Without TLS that takes"
                    + " the server's RSA key. Turn TLS on, set server-public-key to a copy of the server's"
                    + " public_key.pem or, to trust whoever answers, set fetch-server-public-key.");
        }
        wire.packets().write(new byte[] {keyRequest});
        byte[] reply = wire.reply();
        return new Pem("The key from " + server.address(), new String(reply, US_ASCII)).rsaPublicKey();
    }

    /** For PAM and LDAP accounts. */
    private byte[] clearPassword() throws IOException {
        if (!wire.isSecure()) {
            throw new TailraceException(account() + " logs in with mysql_clear_password, which would send the password"
                    + " unencrypted. Turn TLS on with tls.mode.");
        }
        return plainPassword();
    }

    private byte[] plainPassword() throws IOException {
        return new AuthenticateClearPasswordCommand(password).toByteArray();
    }

    private String account() {
        return "The account of '" + server.login().user() + "' at " + server.address();
    }
}
