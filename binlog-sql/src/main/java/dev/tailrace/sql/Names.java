package dev.tailrace.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Predicate;

/** Makes names that fit a server's limit. */
public final class Names {
    private static final int HASH_DIGITS = 10;

    private Names() {}

    /** The first hexadecimal digits of the text's SHA-256. */
    public static String hash(String text, int digits) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)))
                    .substring(0, digits);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The name if it fits, or else as much of its start as fits with an underscore and a hash of the whole. */
    public static String shorten(String name, Predicate<String> fits) {
        if (fits.test(name)) {
            return name;
        }
        String suffix = "_" + hash(name, HASH_DIGITS);
        int end = name.length();
        while (!fits.test(name.substring(0, end) + suffix)) {
            end = name.offsetByCodePoints(end, -1);
        }
        return name.substring(0, end) + suffix;
    }
}
