package dev.tailrace.domain.error;

import org.jspecify.annotations.Nullable;

/** Part of the log cannot be decoded with certainty. It is never skipped or guessed. */
public class DecodeException extends TailraceException {
    private static final long serialVersionUID = 1;

    public DecodeException(String message) {
        super(message);
    }

    public DecodeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The same failure with its place, such as a table or a position, put in front. */
    public DecodeException at(Object place) {
        return new DecodeException(place + ": " + getMessage(), this);
    }

    public static DecodeException encryptedFile() {
        return new DecodeException("The file is encrypted. Only its server has the key, so read the log"
                + " through that server, with 'tailrace run' or with --host in place of the files.");
    }
}
