package dev.tailrace.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.tls.Pem;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Arrays;

/** What each authentication plugin expects of a client, and when the password itself may leave this process. */
final class LoginMethods {
    static final String NATIVE = "mysql_native_password";
    static final String CACHING_SHA2 = "caching_sha2_password";

    private static final int NONCE_LENGTH = 20;
    private static final byte[] CACHE_HIT = {1, 3};
    private static final byte[] CACHE_MISS = {1, 4};
    private static final byte SHA256_KEY_REQUEST = 1;
    private static final byte CACHING_SHA2_KEY_REQUEST = 2;

    private final Wire wire;
    private final ServerSettings server;
    private final byte[] password;

    LoginMethods(Wire wire, ServerSettings server) {
        this.wire = wire;
        this.server = server;
        password = server.login().password().getBytes(UTF_8);
    }

    /** The first answer to a method's challenge. */
    byte[] answer(String method, byte[] challenge) throws IOException {
        byte[] nonce = Arrays.copyOf(challenge, NONCE_LENGTH);
        boolean empty = password.length == 0;
        return switch (method) {
            case NATIVE -> empty ? password : PasswordProofs.sha1(password, nonce);
            case CACHING_SHA2 -> empty ? password : PasswordProofs.sha256(password, nonce);
            case "sha256_password" ->
                empty ? terminatedPassword() : concealedPassword(method, nonce, SHA256_KEY_REQUEST);
            case "client_ed25519" -> PasswordProofs.ed25519(password, challenge);
            case "mysql_clear_password" -> clearPassword();
            default ->
                throw new TailraceException(account() + " logs in with '" + method + "', which is not supported."
                        + " Use caching_sha2_password, sha256_password, mysql_native_password or ed25519.");
        };
    }

    /** Acts on a further message from the method's server side. */
    void proceed(String method, byte[] challenge, byte[] message) throws IOException {
        if (method.equals(CACHING_SHA2) && Arrays.equals(message, CACHE_MISS)) {
            byte[] nonce = Arrays.copyOf(challenge, NONCE_LENGTH);
            wire.packets().write(concealedPassword(method, nonce, CACHING_SHA2_KEY_REQUEST));
        } else if (!Arrays.equals(message, CACHE_HIT)) {
            throw new ProtocolException("it sent an unknown message during a " + method + " login");
        }
    }

    private byte[] concealedPassword(String method, byte[] nonce, byte keyRequest) throws IOException {
        return wire.isSecure()
                ? terminatedPassword()
                : PasswordProofs.rsa(terminatedPassword(), nonce, serverKey(method, keyRequest));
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
    private byte[] clearPassword() {
        if (!wire.isSecure()) {
            throw new TailraceException(account() + " logs in with mysql_clear_password, which would send the password"
                    + " unencrypted. Turn TLS on with tls.mode.");
        }
        return terminatedPassword();
    }

    private byte[] terminatedPassword() {
        return Arrays.copyOf(password, password.length + 1);
    }

    private String account() {
        return "The account of '" + server.login().user() + "' at " + server.address();
    }
}
