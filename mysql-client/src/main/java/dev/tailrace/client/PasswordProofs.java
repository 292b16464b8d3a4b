package dev.tailrace.client;

import dev.tailrace.domain.error.TailraceException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.EdECPrivateKey;
import java.security.spec.NamedParameterSpec;
import java.util.Optional;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/** The arithmetic by which each login method shows knowledge of a password. */
final class PasswordProofs {
    private PasswordProofs() {}

    static byte[] sha1(byte[] password, byte[] nonce) {
        byte[] hash = digest("SHA-1", password);
        return xor(hash, digest("SHA-1", nonce, digest("SHA-1", hash)));
    }

    static byte[] sha256(byte[] password, byte[] nonce) {
        byte[] hash = digest("SHA-256", password);
        return xor(hash, digest("SHA-256", digest("SHA-256", hash), nonce));
    }

    static byte[] rsa(byte[] password, byte[] nonce, PublicKey key) {
        try {
            Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-1AndMGF1Padding");
            cipher.init(Cipher.ENCRYPT_MODE, key);
            return cipher.doFinal(xor(password, nonce));
        } catch (GeneralSecurityException e) {
            throw new TailraceException(
                    "Cannot encrypt the password with the server's RSA key: " + e.getMessage()
                            + ". Turn TLS on instead.",
                    e);
        }
    }

    static byte[] ed25519(byte[] password, byte[] nonce) {
        try {
            Signature signature = Signature.getInstance("Ed25519");
            signature.initSign(new PasswordKey(password));
            signature.update(nonce);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new TailraceException("This JVM cannot sign an ed25519 login: " + e.getMessage(), e);
        }
    }

    private static byte[] digest(String algorithm, byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            for (byte[] part : parts) {
                digest.update(part);
            }
            return digest.digest();
        } catch (GeneralSecurityException e) {
            throw new TailraceException("This JVM lacks " + algorithm + ", which the login needs.", e);
        }
    }

    private static byte[] xor(byte[] bytes, byte[] mask) {
        byte[] masked = bytes.clone();
        for (int i = 0; i < masked.length; i++) {
            masked[i] ^= mask[i % mask.length];
        }
        return masked;
    }

    /** MariaDB takes the password, of any length, for the secret. The JDK's key factory would insist on 32 bytes. */
    private static final class PasswordKey implements EdECPrivateKey {
        private static final long serialVersionUID = 1;

        private final byte[] password;

        PasswordKey(byte[] password) {
            this.password = password;
        }

        @Override
        public Optional<byte[]> getBytes() {
            return Optional.of(password.clone());
        }

        @Override
        public NamedParameterSpec getParams() {
            return NamedParameterSpec.ED25519;
        }

        @Override
        public String getAlgorithm() {
            return "EdDSA";
        }

        @Override
        public @Nullable String getFormat() {
            return null;
        }

        @Override
        public byte @Nullable [] getEncoded() {
            return null;
        }
    }
}
