package dev.tailrace.client;

import dev.tailrace.domain.error.TailraceException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.EdECPrivateKey;
import java.security.spec.EdECPoint;
import java.security.spec.EdECPublicKeySpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.KeyAgreement;
import org.jspecify.annotations.Nullable;

/** MariaDB's ed25519 login, which the connector lacks. */
final class Ed25519Login {
    private static final BigInteger PRIME = BigInteger.TWO.pow(255).subtract(BigInteger.valueOf(19));
    private static final BigInteger BASE_POINT = BigInteger.valueOf(9);
    private static final int KEY_LENGTH = 32;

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

    /**
     * The JDK cannot derive this from a secret. X25519 multiplies by the same scalar on an equivalent curve, which gives
     * the point's y, and a signature tells the sign of its x.
     */
    static byte[] publicKey(byte[] password) {
        try {
            BigInteger u = montgomeryPoint(Arrays.copyOf(Digests.of("SHA-512", password), KEY_LENGTH));
            BigInteger y = u.subtract(BigInteger.ONE)
                    .multiply(u.add(BigInteger.ONE).modInverse(PRIME))
                    .mod(PRIME);
            PublicKey even = edwardsKey(false, y);
            Signature check = Signature.getInstance("Ed25519");
            check.initVerify(even);
            check.update(new byte[1]);
            byte[] encoded = (check.verify(sign(password, new byte[1])) ? even : edwardsKey(true, y)).getEncoded();
            return Arrays.copyOfRange(encoded, encoded.length - KEY_LENGTH, encoded.length);
        } catch (GeneralSecurityException e) {
            throw new TailraceException("This JVM cannot derive an ed25519 key: " + e.getMessage(), e);
        }
    }

    private static BigInteger montgomeryPoint(byte[] scalar) throws GeneralSecurityException {
        KeyFactory keys = KeyFactory.getInstance("X25519");
        KeyAgreement product = KeyAgreement.getInstance("X25519");
        product.init(keys.generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, scalar)));
        product.doPhase(keys.generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, BASE_POINT)), true);
        byte[] littleEndian = product.generateSecret();
        BigInteger u = BigInteger.ZERO;
        for (int i = littleEndian.length - 1; i >= 0; i--) {
            u = u.shiftLeft(Byte.SIZE).or(BigInteger.valueOf(Byte.toUnsignedInt(littleEndian[i])));
        }
        return u;
    }

    private static PublicKey edwardsKey(boolean oddX, BigInteger y) throws GeneralSecurityException {
        return KeyFactory.getInstance("Ed25519")
                .generatePublic(new EdECPublicKeySpec(NamedParameterSpec.ED25519, new EdECPoint(oddX, y)));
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
