package dev.tailrace.format.transaction;

import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.CipherInputStream;
import javax.crypto.CipherOutputStream;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A random key for one {@link SpillFile}. Counter mode holds no byte back, so a flush writes them all. */
final class SpillKey {
    private static final int BYTES = 16;

    private final byte[] key = new byte[BYTES];

    SpillKey() {
        new SecureRandom().nextBytes(key);
    }

    OutputStream encrypting(OutputStream out) {
        return new CipherOutputStream(out, cipher(Cipher.ENCRYPT_MODE));
    }

    InputStream decrypting(InputStream in) {
        return new CipherInputStream(in, cipher(Cipher.DECRYPT_MODE));
    }

    private Cipher cipher(int mode) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            // The key encrypts only one stream, so its counter can start at zero.
            cipher.init(mode, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[BYTES]));
            return cipher;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES", e);
        }
    }
}
