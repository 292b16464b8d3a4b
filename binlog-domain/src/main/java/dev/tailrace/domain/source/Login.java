package dev.tailrace.domain.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An account. Without TLS, some login methods encrypt the password with the server's RSA key.
 *
 * @param serverPublicKey that key, as a PEM file
 * @param fetchServerPublicKey whether to ask the server for it instead, and so trust whoever answers
 * @param passwordSource takes the place of {@code password}; see {@link ServerSettings#currentPassword}
 */
public record Login(
        String user,
        String password,
        @Nullable Path serverPublicKey,
        boolean fetchServerPublicKey,
        @Nullable PasswordSource passwordSource) {
    public Login(String user, String password, @Nullable Path serverPublicKey, boolean fetchServerPublicKey) {
        this(user, password, serverPublicKey, fetchServerPublicKey, null);
    }

    public Login(String user, String password) {
        this(user, password, null, false);
    }

    /** A server has let this account in. */
    public void noteAccepted() {
        if (passwordSource != null) {
            passwordSource.noteAccepted();
        }
    }

    /** Whether a refusal may pass: a server and a source that has worked seldom get a new password at one instant. */
    public boolean mayBeRenewing() {
        return passwordSource != null && passwordSource.wasEverAccepted();
    }

    @Override
    public String toString() {
        return user;
    }
}
