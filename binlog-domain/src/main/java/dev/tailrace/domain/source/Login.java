package dev.tailrace.domain.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An account. Without TLS, some login methods encrypt the password with the server's RSA key.
 *
 * @param serverPublicKey that key, as a PEM file
 * @param fetchServerPublicKey whether to ask the server for it instead, and so trust whoever answers
 */
public record Login(String user, String password, @Nullable Path serverPublicKey, boolean fetchServerPublicKey) {
    public Login(String user, String password) {
        this(user, password, null, false);
    }

    @Override
    public String toString() {
        return user;
    }
}
