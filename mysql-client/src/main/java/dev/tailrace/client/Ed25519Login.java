package dev.tailrace.client;

import dev.tailrace.domain.error.TailraceException;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.interfaces.EdECPrivateKey;
import java.security.spec.NamedParameterSpec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** MariaDB's ed25519 login, which the connector lacks. */
final class Ed25519Login {
    private Ed25519Login() {}

    static byte[] sign(byte[] password, byte[] nonce) {
        try {
            Signature signature = Signature.getInstance("Ed25519");
            signature.initSign(new PasswordKey(password));
            signature.update(nonce);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new TailraceException("This JVM cannot sign an ed25519 login: " + e.getMessage(), e);
        }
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
