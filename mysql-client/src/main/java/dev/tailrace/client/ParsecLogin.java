package dev.tailrace.client;

import dev.tailrace.domain.error.TailraceException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** MariaDB's PARSEC login: an Ed25519 signature of both sides' nonces, with a key that PBKDF2 makes of the password. */
final class ParsecLogin {
    private static final byte MORE_DATA = 1;
    private static final byte PBKDF2 = 'P';
    private static final int LEAST_ITERATIONS = 1024;

    /** About a million iterations. A server could otherwise keep a processor busy for hours. */
    private static final int MOST_DOUBLINGS = 10;

    private static final int KEY_BITS = 256;
    private static final int NONCE_LENGTH = 32;

    /** The function, how often its iterations are doubled, and the salt. */
    private final byte[] parameters;

    private final byte[] secret;

    ParsecLogin(String password, byte[] message) {
        parameters = Arrays.copyOfRange(message, message[0] == MORE_DATA ? 1 : 0, message.length);
        if (parameters.length < 3 || parameters[0] != PBKDF2 || Byte.toUnsignedInt(parameters[1]) > MOST_DOUBLINGS) {
            throw new TailraceException("The server wants a PARSEC login with parameters that are not supported. The"
                    + " account must use PBKDF2 with at most " + (LEAST_ITERATIONS << MOST_DOUBLINGS) + " iterations.");
        }
        byte[] salt = Arrays.copyOfRange(parameters, 2, parameters.length);
        try {
            secret = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                    .generateSecret(
                            new PBEKeySpec(password.toCharArray(), salt, LEAST_ITERATIONS << parameters[1], KEY_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new TailraceException("This JVM cannot make the key for a PARSEC login: " + e.getMessage(), e);
        }
    }

    byte[] answer(byte[] serverNonce) {
        byte[] ownNonce = new byte[NONCE_LENGTH];
        new SecureRandom().nextBytes(ownNonce);
        return joined(ownNonce, Ed25519Login.sign(secret, joined(serverNonce, ownNonce)));
    }

    /** What the server keeps of the password. */
    byte[] stored() {
        return joined(parameters, Ed25519Login.publicKey(secret));
    }

    private static byte[] joined(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
