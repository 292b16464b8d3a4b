package dev.tailrace.migration;

/** What a user must know about one of the old tool's keys. The text quotes no value that could be a secret. */
public record Remark(Kind kind, String key, String text) {

    public enum Kind {
        /** Going on would deliver what the old tool kept out, lose changes, or break every consumer. */
        FAULT,
        /** We lack the feature, and consumers can notice. */
        MISSING,
        /** Carried over with a difference. */
        CHANGED,
        /** It only tunes the old tool. The text is empty. */
        UNNEEDED
    }

    /** Debezium puts the salt of a hash into the key's name. */
    public static String withoutSecret(String key) {
        return key.replaceFirst("(?is)(?<=\\.salt\\.).*", "SALT");
    }

    @Override
    public String toString() {
        return withoutSecret(key) + ": " + text;
    }
}
