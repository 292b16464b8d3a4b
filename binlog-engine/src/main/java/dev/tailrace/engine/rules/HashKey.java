package dev.tailrace.engine.rules;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The secret of {@code hash}. Any thread may use it. */
final class HashKey {
    static final int DIGITS = 64;
    static final int SAFE_LENGTH = 16;
    private static final String ALGORITHM = "HmacSHA256";

    private final byte[] key;

    @SuppressWarnings("ThreadLocalUsage") // Each sink has its own key.
    private final ThreadLocal<Mac> macs = ThreadLocal.withInitial(this::newMac);

    HashKey(byte[] key) {
        this.key = key.clone();
    }

    boolean isShort() {
        return key.length < SAFE_LENGTH;
    }

    String hash(byte[] bytes, int offset, int length) {
        Mac mac = macs.get();
        mac.update(bytes, offset, length);
        return HexFormat.of().formatHex(mac.doFinal());
    }

    private Mac newMac() {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
